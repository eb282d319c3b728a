"""Put a profile's decoder together from the models that the rest of the checker uses."""

from collections.abc import Sequence

from spellfix.candidates.index import EditIndex
from spellfix.candidates.search import Search
from spellfix.decode.catalogue import with_catalogue
from spellfix.decode.decoder import Decoder
from spellfix.decode.respellings import Respeller
from spellfix.decode.slips import SlipChannel
from spellfix.decode.words import WordModel
from spellfix.options import Options
from spellfix.profiles import NOISE
from spellfix.resources import Resources, load_part
from spellfix.store import SHIPPED, part, unpack

BREADTH = 2  # The decoder sifts candidates more cheaply than the rounds of decision do.


def decoder_for(options: Options, models: Resources) -> Decoder:
    """In print, the channel of misreading stands in for that of typing."""
    noise, lexicon, typing = NOISE[options.profile], models.lexicon, models.search
    lm = models.prefilter or models.lm
    lm = with_catalogue(lm, options.words) if noise.prefers_words else lm
    channel, spaces, lookalikes = typing.channel.arrays, None, list[Sequence[str]]()
    if noise.is_printed:
        scan = load_part(options.folder or SHIPPED, "scan")
        channel, spaces = part(scan, "channel"), scan["spaces"]
        lookalikes += map(str.split, unpack(scan["lookalikes"]))
    search = Search(
        lexicon, SlipChannel(channel, noise.slips), typing.indexes, typing.table, BREADTH
    )
    everything = EditIndex.over(lexicon.table) if noise.has_rare_words else None
    respeller = Respeller(search, options.dialect, lookalikes, everything)
    words = WordModel(lexicon, lm, models.letters)
    return Decoder(noise, lm, models.denoiser, words, respeller, spaces)
