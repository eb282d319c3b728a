"""Put a profile's decoder together from the models that the rest of the checker uses."""

from spellfix.candidates.search import Indexes, Search
from spellfix.decode.decoder import Decoder
from spellfix.decode.respellings import PrintRespeller, TypingRespeller
from spellfix.decode.slips import SlipChannel
from spellfix.decode.words import WordModel
from spellfix.options import Options
from spellfix.profiles import NOISE
from spellfix.resources import Resources, load_part
from spellfix.store import SHIPPED, Arrays, part, unpack

BREADTH = 2  # The decoder can afford this many times the candidates that prose gets.


def decoder_for(options: Options, models: Resources) -> Decoder:
    """Return the profile's decoder. Print has a channel of its own, in place of typing's."""
    noise, lexicon, lm = NOISE[options.profile], models.lexicon, models.prefilter or models.lm
    indexes = [*models.search.indexes]
    if noise.prefers_words and options.words:
        from spellfix.decode.catalogue import Catalogue  # It brings in the training of n-grams.

        catalogue = Catalogue(options.words)
        lm, lexicon = catalogue.mixed_with(lm), lexicon.with_words(catalogue.codes)
        indexes.append(Indexes.build(lexicon, lexicon.find([c.lower() for c in catalogue.codes])))

    def search(channel: Arrays) -> Search:
        slips = SlipChannel(channel, noise.slips)
        return Search(lexicon, slips, indexes, models.search.table, BREADTH)

    words, dialect = WordModel(lexicon, lm, models.letters), options.dialect
    if noise.is_printed:
        scan = load_part(options.folder or SHIPPED, "scan")
        reader = PrintRespeller(search(part(scan, "channel")), dialect, unpack(scan["lookalikes"]))
        return Decoder(noise, lm, models.denoiser, words, reader, scan["spaces"])
    typist = TypingRespeller(search(models.search.channel.arrays), dialect, noise)
    return Decoder(noise, lm, models.denoiser, words, typist, None)
