"""Put a profile's decoder together from the models that the rest of the checker uses."""

from collections.abc import Sequence

from spellfix.candidates.index import EditIndex
from spellfix.candidates.search import Indexes, Search
from spellfix.decode.catalogue import Catalogue
from spellfix.decode.decoder import Decoder
from spellfix.decode.respellings import Respeller
from spellfix.decode.slips import SlipChannel
from spellfix.decode.words import WordModel
from spellfix.options import Options
from spellfix.profiles import NOISE
from spellfix.resources import Resources, load_part
from spellfix.store import SHIPPED, part, unpack

# The decoder sifts candidates more cheaply than the rounds of decision do.  spellfix: ignore
BREADTH = 2


def decoder_for(options: Options, models: Resources) -> Decoder:
    """In print, the channel of misreading stands in for that of typing."""
    noise, lexicon, lm = NOISE[options.profile], models.lexicon, models.prefilter or models.lm
    indexes, channel = [*models.search.indexes], models.search.channel.arrays
    if noise.prefers_words and options.words:
        catalogue = Catalogue(options.words)
        lm, lexicon = catalogue.mixed_with(lm), lexicon.with_words(catalogue.codes)
        indexes.append(Indexes.build(lexicon, lexicon.find([c.lower() for c in catalogue.codes])))
    spaces, lookalikes = None, list[Sequence[str]]()
    if noise.is_printed:
        scan = load_part(options.folder or SHIPPED, "scan")
        channel, spaces = part(scan, "channel"), scan["spaces"]
        lookalikes += map(str.split, unpack(scan["lookalikes"]))
    slips = SlipChannel(channel, noise.slips)
    search = Search(lexicon, slips, indexes, models.search.table, BREADTH)
    everything = EditIndex.over(lexicon.table) if noise.has_rare_words else None
    respeller = Respeller(search, options.dialect, lookalikes, everything)
    words = WordModel(lexicon, lm, models.letters)
    return Decoder(noise, lm, models.denoiser, words, respeller, spaces)
