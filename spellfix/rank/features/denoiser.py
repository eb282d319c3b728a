"""What the denoiser makes of each open site, having read both sides of it."""

import numpy as np

from spellfix.arrays import Bools, Floats, Ints, lead, offsets
from spellfix.candidates.proposals import Candidates, Origin
from spellfix.networks.denoiser import Denoiser, Repair
from spellfix.networks.inputs import Inputs, starts_with_vowel
from spellfix.rank.decision import Features
from spellfix.rank.features.sites import best_at_each_token, rivalry
from spellfix.rank.scores import ScoredSites

MENDED_FROM = 0.4  # A neighbour's fix is taken as made if it is this likely to be needed and right.
NEAR = 2  # tokens; a fix this close to a site may hide its error, or explain it away


def denoiser_features(scored: ScoredSites, model: Denoiser) -> tuple[Features, Features]:
    """Return the features of the sites, and those of the candidates.

    A site beside a non-word or a likelier error is read a second time, with that error mended. So
    two errors side by side are both found, and one error is not blamed on two words.
    """
    ranking, lexicon = scored.open, scored.batch.lexicon
    rows, sites = ranking.candidates, ranking.sites
    words = model.vocabulary.encode(lexicon.forms(rows.first))
    at, asked = np.concatenate([sites, rows.start]), np.concatenate([0 * sites, words])
    repairs, word_scores = model.log_probs(scored.detection.inputs, at, asked)
    keep_as_typed = repairs[: len(sites), Repair.KEEP].copy()
    fixes, site = _likely_fixes(scored), np.concatenate([sites, rows.site])
    for parity in 0, 1:  # Odd tokens are read with the even non-words mended, and the reverse.
        made = fixes[(fixes.site % 2 != parity) | ~_is_non_word(scored, fixes)]
        if (again := _beside(scored, made, site, at) & (site % 2 == parity)).any():
            inputs, moved = _mended(scored, model, made)
            found = model.log_probs(inputs, moved[at[again]], asked[again])
            repairs[again], word_scores[again] = found

    (of_sites, of_rows), alone = np.split(repairs, [len(sites)]), lexicon.log_frequency(rows.first)
    # The denoiser has no score for a word outside its vocabulary, so context gives that no lift.
    has_word = model.vocabulary.knows(words) & (rows.origin != Origin.DOUBLED)
    word = np.where(has_word, word_scores[len(sites) :], alone * (rows.origin != Origin.DOUBLED))
    repair = of_rows[np.arange(len(rows)), _repairs(rows)] - of_rows[:, Repair.KEEP]
    gain, blend = repair + word, (repair + word + ranking.gain / 2 - rows.cost) / 1.5
    best = best_at_each_token(scored.batch, ranking, gain, -15.0)
    return {
        "denoiser odds": _error_odds(of_sites[:, Repair.KEEP]),
        "denoiser odds as typed": _error_odds(keep_as_typed),
        "denoiser rival": rivalry(best, sites),
    }, {
        "denoiser repair": repair,
        "denoiser word": word,
        "denoiser word lift": (word - model.log_shares[words]) * has_word,
        "denoiser gain": gain,
        "denoiser lead": lead(ranking.site_of, gain),
        "denoiser score": gain - rows.cost,
        "denoiser score lead": lead(ranking.site_of, gain - rows.cost),
        "blended score": blend,
        "blended lead": lead(ranking.site_of, blend),
    }


def _repairs(rows: Candidates) -> Ints:
    growth = (1 + (rows.second >= 0)) - (rows.end - rows.start)
    kinds = [rows.origin == Origin.DOUBLED, growth > 0, growth < 0]
    return np.select(kinds, [Repair.DELETE, Repair.SPLIT, Repair.JOIN], Repair.REPLACE)


def _error_odds(log_keep: Floats) -> Floats:
    odds: Floats = np.log(1e-7 - np.expm1(log_keep)) - log_keep
    return odds


def _likely_fixes(scored: ScoredSites) -> Candidates:
    """Return the likely fixes of non-words, and the others that are likelier than any nearby."""
    best = scored.best
    rows, p_fix = scored.ranking.candidates[best], np.zeros(len(scored.batch))
    p_fix[rows.site] = scored.p_fix[scored.ranking.site_of[best]] * (rows.origin != Origin.CASE)
    around = p_fix[_around(scored, rows.site)]
    is_likeliest = around.argmax(axis=1) == NEAR
    return rows[(is_likeliest | _is_non_word(scored, rows)) & (around[:, NEAR] >= MENDED_FROM)]


def _is_non_word(scored: ScoredSites, fixes: Candidates) -> Bools:
    is_non_word: Bools = scored.batch.unknown[fixes.site] & (fixes.end - fixes.start == 1)
    return is_non_word


def _beside(scored: ScoredSites, fixes: Candidates, sites: Ints, at: Ints) -> Bools:
    """Say which sites are near a fix in their own paragraph, and have no token under it."""
    is_near, is_under = np.zeros((2, len(scored.batch)), bool)
    is_near[_around(scored, fixes.site)] = True
    is_under[fixes.start] = is_under[fixes.end - 1] = True
    beside: Bools = is_near[sites] & ~is_under[sites] & ~is_under[at]
    return beside


def _around(scored: ScoredSites, tokens: Ints) -> Ints:
    """Return `[token, offset]` the tokens near each, stopping at its paragraph's boundaries."""
    opens, closes = (edge[tokens, None] for edge in scored.batch.paragraph)
    around: Ints = (tokens[:, None] + np.arange(-NEAR, NEAR + 1)).clip(opens, closes)
    return around


def _mended(scored: ScoredSites, model: Denoiser, fixes: Candidates) -> tuple[Inputs, Ints]:
    """Return the inputs with these fixes made, and the new place of each token."""
    batch, counts = scored.batch, np.ones(len(scored.batch), int)
    counts[fixes.end - 1] = 0
    counts[fixes.start] = 1 + (fixes.second >= 0)
    inputs, moved = scored.detection.inputs, offsets(counts)
    words, has_vowel = inputs.words.repeat(counts), inputs.starts_with_vowel.repeat(counts)
    for at, ids in (moved[fixes.start + 1] - 1, fixes.last), (moved[fixes.start], fixes.first):
        forms = batch.lexicon.forms(ids)
        words[at], has_vowel[at] = model.vocabulary.encode(forms), starts_with_vowel(forms)
    return Inputs.of_words(model.vocabulary, words, batch.shape.repeat(counts), has_vowel), moved
