"""Every feature of the default rounds, worked out again slowly and plainly, one value at a time."""

import math
from functools import cache

import numpy as np
import pytest
from rapidfuzz.distance import OSA

from spellfix import Checker
from spellfix.arrays import hashes
from spellfix.candidates.proposals import Origin
from spellfix.english.inflection import inflects, without_prefix, without_suffix
from spellfix.english.sounds import sound_keys
from spellfix.lexicon import Flag
from spellfix.networks.denoiser import Repair
from spellfix.networks.inputs import Inputs
from spellfix.rank import features
from spellfix.rank.decision import Round
from spellfix.rank.stats import DocumentStats
from spellfix.text.casing import Shape, shape_of
from spellfix.text.tokens import is_word

TEXT = """We recieve alot of mail form NASA, and the the unshardable
Zorblat's freind cant read it be cause its (mostly) about `x_1` on monday, und so weiter.

I want too by a new caar.

A cafë sells "dogs toyz", and dog's sleep there to remail it."""
MARKS = ["<s>", *".?!…:\"'([—;,)]&", "'s", "-", "/", "<num>", "<code>"]


class Oracle:
    """One method for each group of features. `t` is a token, and `row` a candidate."""

    def __init__(self, scored, resources):
        self.scored, self.resources, self.batch = scored, resources, scored.batch
        self.lexicon, self.ranking, self.rows = (
            self.batch.lexicon,
            scored.ranking,
            scored.ranking.candidates,
        )
        self.forms = [self.batch.tokens.forms[form] for form in self.batch.tokens.form]
        self.keys = [form.lower() for form in self.forms]
        self.non_words = {f for t, f in enumerate(self.forms) if f.islower() and self.is_unknown(t)}
        self.texts = self.rows.texts(self.lexicon)

    def listed(self, key, column):
        return int(getattr(self.lexicon.entries, column)[self.lexicon.find([key])[0]])

    def has(self, key, flag):
        return bool(self.listed(key, "flags") & flag)

    def alone(self, *keys):
        return sum((self.listed(key, "frequency") / 20 - 9) * math.log(10) for key in keys)

    def is_unknown(self, t):
        needed = Flag.LOWER if self.forms[t].islower() else Flag.KNOWN
        return is_word(self.forms[t]) and not self.has(self.keys[t], needed)

    def lacks_capital(self, t):
        key = self.keys[t]
        is_proper = self.is_unknown(t) or self.listed(key, "capitalised") >= 97
        return self.forms[t].islower() and is_proper and self.listed(key, "capitals") > 0

    def lift(self, log_prob, t):
        is_known = is_word(self.forms[t]) and not self.is_unknown(t)
        return log_prob - (self.alone(self.keys[t]) if is_known else -4)

    def at(self, t):
        return [row for row in range(len(self.rows)) if self.rows.site[row] == t]

    def best(self, t):
        return max([-9, *(self.ranking.score[row] for row in self.at(t))])

    def paragraph(self, t):
        edges = [at for at, key in enumerate(self.keys) if key == "<s>"]
        return max(at for at in edges if at < t), min(at for at in edges if at > t)

    def uses(self, key):
        return int(self.scored.stats.uses(hashes([key]))[0])

    def site(self, t):
        key, odds = self.keys[t], self.scored.detection.log_odds
        fit = self.ranking.site_fit[self.ranking.sites == t]
        return {
            "odds": 0,
            "detector odds": odds[t],
            "detector rival": max(odds[t - 1], odds[t + 1]) - odds[t],
            "length": len(key),
            "shape": shape_of(self.forms[t]),
            "lacks capital": self.lacks_capital(t),
            "unknown": self.is_unknown(t),
            "known in some case": self.has(key, Flag.KNOWN),
            "listed misspelling": self.has(key, Flag.MISSPELLING),
            **{name: self.listed(key, name) for name in ("level", "frequency", "attested")},
            "foreign": self.listed(key, "foreign") - self.listed(key, "frequency"),
            "capitalised": self.listed(key, "capitalised"),
            "acronym": self.listed(key, "capitals").bit_count(),
            "fit own": fit.own[0] - self.alone(key),
            "fit next": fit.next[0],
            "fit next lift": self.lift(fit.next[0], t + 1),
            "fit later": fit.later[0],
            "candidates": len(self.at(t)),
            **self.neighbour("before", t - 1, t - 1),
            **self.neighbour("after", t + 1, t),
            **self.surroundings(t),
            **self.document(t),
        }

    def document(self, t):
        stats, rows = self.scored.stats, self.rows
        uses = stats.uses_of(self.batch, np.array([t]))[0]
        found = {"uses": uses} | {name: column[0] for name, column in stats.features.items()}
        near = [self.words_of(row) for row in self.at(t) if rows.cost[row] <= 9]
        is_slip = any(len(words) == 1 and self.listed(*words, "frequency") >= 60 for words in near)
        if is_slip and self.is_unknown(t) and self.forms[t].islower() and uses == 1:
            found["document size"] = min(found["document size"], 10)
            found["document misspelt"] = max(found["document misspelt"], -9)
        return found

    def neighbour(self, side, t, left):
        key, tokens = self.keys[t], self.batch.tokens
        gap = tokens.text[tokens.end[left] : tokens.start[left + 1]]
        sort = len(MARKS) + 1 + shape_of(self.forms[t]) if is_word(key) else MARKS.index(key)
        return {
            f"{side} sort": sort,
            f"{side} space": 1 if key == "<s>" else 2 if "\n" in gap else len(gap),
            f"{side} unknown": self.is_unknown(t),
            f"{side} frequency": self.listed(key, "frequency"),
            f"{side} capitalised": self.listed(key, "capitalised"),
        }

    def surroundings(self, t):
        opens, closes = self.paragraph(t)
        near = [at for at in range(t - 8, t + 9) if opens < at < closes and at != t]
        words = [at for at in near if is_word(self.keys[at])]

        def abroad(at):
            return self.listed(self.keys[at], "foreign") - self.listed(self.keys[at], "frequency")

        tests = {
            "unknown": lambda at: self.is_unknown(at) and self.forms[at].islower(),
            "misspelt": lambda at: self.has(self.keys[at], Flag.MISSPELLING),
            "mendable": lambda at: self.is_unknown(at) and self.best(at) > 8,
            "doubted": lambda at: not self.is_unknown(at) and self.best(at) > 3,
            "foreign": lambda at: abroad(at) > 10,
            "foreignness": lambda at: max(-30, min(abroad(at), 30)) * (at in words),
            "lower": lambda at: at in words and self.forms[at].islower(),
            "upper": lambda at: at in words and shape_of(self.forms[at]) == Shape.UPPER,
            "code": lambda at: self.keys[at] == "<code>",
            "rare": lambda at: (
                self.forms[at].islower()
                and at in words
                and not self.is_unknown(at)
                and self.listed(self.keys[at], "frequency") < 60
            ),
        }
        return {
            "quoted": self.keys[opens:t].count('"') % 2,
            "nearby words": len(words),
            "nearby marks": len(near) - len(words),
            "tokens before": sum(at < t for at in near),
            "tokens after": 1 + sum(at > t for at in near),
            **{f"nearby {name}": sum(map(test, near)) / len(words) for name, test in tests.items()},
            "rival": max(self.best(t - 1), self.best(t + 1)) - self.best(t),
            "far rival": max(self.best(max(t - 2, opens)), self.best(min(t + 2, closes)))
            - self.best(t),
        }

    def words_of(self, row):
        ids = [id_ for id_ in (self.rows.first[row], self.rows.second[row]) if id_ >= 0]
        return self.lexicon.keys(np.array(ids))

    def candidate(self, row):
        rows, ranking, words = self.rows, self.ranking, self.words_of(row)
        t, start, end, cost = rows.site[row], rows.start[row], rows.end[row], rows.cost[row]
        new, old = ranking.intended[np.array([row])], ranking.typed[np.array([row])]
        own, after, later = (vars(new)[part][0] - vars(old)[part][0] for part in vars(new))
        gain, alone = own + after + later, self.alone(*words) - self.alone(*self.keys[start:end])
        fit_own, fit_next = new.own[0] - self.alone(*words), self.lift(new.next[0], end)
        second = words[1] if len(words) > 1 else "?"
        closed = {Origin.JOIN: words[0], Origin.SPLIT: self.keys[t]}.get(rows.origin[row], "?")
        return {
            "odds": 0,
            "written apart": self.listed(closed, "apart"),
            "written closed": self.listed(closed, "attested") - self.listed(closed, "apart"),
            "origin": rows.origin[row],
            "letter cost": rows.letter_cost[row],
            "listed cost": rows.listed_cost[row],
            "score": gain - cost,
            "lead": lead(ranking.score.__getitem__, row, self.at(t)),
            "near score": ranking.near_gain[row] - cost,
            "score alone": alone - cost,
            "gain": gain,
            "gain from context": gain - alone,
            "gain own": own,
            "gain own from context": own - alone,
            "gain next": after,
            "gain later": later,
            "typed fit next": self.lift(old.next[0], end),
            "intended fit own": fit_own,
            "intended fit next": fit_next,
            "intended fit": fit_own + fit_next,
            "reaches": 0 if end - start == 1 else 1 if t == start else -1,
            "next frequency": self.listed(self.keys[end], "frequency"),
            "partner frequency": self.listed(
                self.keys[end - 1 if t == start else start], "frequency"
            ),
            "intended level": max(self.listed(word, "level") for word in words),
            "intended frequency": self.listed(words[0], "frequency"),
            "intended attested": self.listed(words[0], "attested"),
            "intended capitalised": self.listed(words[0], "capitalised"),
            "second capitalised": self.listed(second, "capitalised"),
            "second frequency": self.listed(second, "frequency"),
            "detector and score": self.scored.detection.log_odds[start] + (gain - cost) / 2,
        }

    def spelling(self, t):
        key, letters = self.keys[t], self.resources.letters
        edge = letters.vocabulary.boundary
        scores = letters.log_probs(np.array([[edge, *letters.vocabulary.encode([*key]), edge]]))[
            0, 1:
        ]

        def frequency(word):
            return self.listed(word, "frequency") * self.has(word, Flag.KNOWN)

        between = [stem for rest in without_prefix(key) for stem in without_suffix(rest)]
        halves = (min(frequency(key[:at]), frequency(key[at:])) for at in range(3, len(key) - 2))
        return {
            "ends in s": key.endswith("s"),
            "accented": key == "cafë",
            "apostrophe": "'" in key,
            "stem uses": max(map(self.uses, stems(key)), default=0) * self.is_unknown(t),
            "letters total": scores.sum(),
            "letters mean": scores.mean(),
            "letters worst": scores.min(),
            "after prefix": max(map(frequency, without_prefix(key)), default=0),
            "before suffix": max(map(frequency, without_suffix(key)), default=0),
            "between affixes": max(map(frequency, between), default=0),
            "compound": max(halves, default=0),
        }

    def likeness(self, row):
        t, start, stats = self.rows.site[row], self.rows.start[row], self.scored.stats
        typed, intended = self.keys[t], self.texts[row]
        uses = self.uses(intended.removesuffix("'s").removesuffix("'"))
        pair = stats.uses(self.batch.pair_identity(np.array([start])))[0]
        score = self.ranking.score[row] + self.alone(typed)
        by_letters = score - self.spelling(t)["letters total"]
        return {
            "distance": OSA.distance(typed, intended),
            "sound distance": OSA.distance(*sound_keys([typed, intended])),
            "same start": shared_start(typed, intended),
            "same end": shared_start(typed[::-1], intended[::-1]),
            "longer by": len(intended) - len(typed),
            "same letters": set(typed) == set(intended),
            "inflection": inflects(typed, intended),
            "derived": intended in stems(typed),
            "score by letters": by_letters * self.is_unknown(t),
            "first length": len(intended.split()[0]),
            "intended uses": uses,
            "uses ratio": (uses + 0.5) / self.site(t)["uses"],
            "pair uses": pair if self.rows.end[row] - start == 2 else 0,
        }

    def ask(self, t, word="the", fixes=()):
        """Return what the denoiser says at a token, in the text with these fixes made."""
        model, pieces = self.resources.denoiser, [[(f, shape_of(f))] for f in self.forms]
        for row in fixes:
            start, end = self.rows.start[row], self.rows.end[row]
            mended = [(each, shape_of(self.forms[start])) for each in self.words_of(row)]
            pieces[start:end] = [mended, []][: end - start]
        forms, shapes = zip(*(token for piece in pieces for token in piece), strict=True)
        non_words = [n for n, form in enumerate(forms) if form in self.non_words]
        inputs = Inputs.of(
            model.vocabulary, forms, np.arange(len(forms)), np.array(shapes), non_words
        )
        at = np.array([sum(map(len, pieces[:t]))])
        repairs, words = model.log_probs(inputs, at, model.vocabulary.encode([word]))
        return repairs[0].astype(float), float(words[0])

    def is_near(self, t, other):
        return abs(t - other) <= 2 and self.paragraph(t) == self.paragraph(other)

    def fixes_beside(self, t, start, fixes):
        sites = self.rows.site
        fixes = [r for r in fixes if (sites[r] - t) % 2 or not self.is_unknown(sites[r])]
        is_under = any({t, start} & {*range(self.rows.start[r], self.rows.end[r])} for r in fixes)
        return fixes if not is_under and any(self.is_near(t, sites[r]) for r in fixes) else ()

    def denoised(self, row, fixes):
        rows, words, model = self.rows, self.words_of(row), self.resources.denoiser
        (first,) = self.lexicon.forms(rows.first[[row]])
        repairs, word = self.ask(
            rows.start[row], first, self.fixes_beside(rows.site[row], rows.start[row], fixes)
        )
        sizes, (id_,) = (
            (rows.end[row] - rows.start[row], len(words)),
            model.vocabulary.find(words[:1]),
        )
        kind = {(1, 2): Repair.SPLIT, (2, 1): Repair.JOIN}.get(sizes, Repair.REPLACE)
        word, lift = (word, word - model.log_shares[id_]) if id_ >= 0 else (self.alone(words[0]), 0)
        if rows.origin[row] == Origin.DOUBLED:
            kind, word, lift = Repair.DELETE, 0, 0
        repair, cost = repairs[kind] - repairs[Repair.KEEP], rows.cost[row]
        return {
            "denoiser repair": repair,
            "denoiser word": word,
            "denoiser word lift": lift,
            "denoiser gain": repair + word,
            "denoiser score": repair + word - cost,
            "blended score": (repair + word + self.ranking.gain[row] / 2 - cost) / 1.5,
        }


def stems(key):
    return without_prefix(key) + without_suffix(key)


def shared_start(a, b):
    return max(size for size in range(len(a) + 1) if b.startswith(a[:size]))


def lead(score, row, rivals):
    return min([30, *(score(row) - score(other) for other in rivals if other != row)])


def error_odds(repairs):
    return math.log(1e-7 + 1 - math.exp(repairs[Repair.KEEP])) - repairs[Repair.KEEP]


@pytest.fixture(scope="module")
def oracle():
    """Every site is kept open, and three fixes are taken as sure, whatever the first round says."""
    pipeline = Checker().pipeline
    batch = pipeline.tokenize([TEXT])
    # The text is part of a long, clean document.
    lexicon = pipeline.resources.lexicon
    filler = " ".join(lexicon.keys(lexicon.having(Flag.LOWER)[5000:25_000]))
    first = pipeline.score(batch, DocumentStats.of(pipeline.tokenize([f"{TEXT}\n\n{filler}"])))
    scored = type(first)(first.batch, first.stats, first.detection, first.ranking)
    oracle = Oracle(scored, pipeline.resources)
    oracle.fixes = [oracle.texts.index(fix) for fix in ("receive", "because", "car")]
    scored.p_error[:], scored.p_intended[:] = 0.1, 0.1
    scored.p_error[scored.ranking.site_of[oracle.fixes]] = scored.p_intended[oracle.fixes] = 0.9
    features.add_ranking(scored)
    models, is_open = pipeline.resources, features.still_open(scored, Round.RERANK, False)
    features.add_denoiser_and_letters(scored, is_open, models.denoiser, models.letters)
    assert len(scored.open_rows) == len(oracle.rows) > 40
    return oracle


def test_each_feature_of_a_site_is_what_its_name_says(oracle):
    @cache
    def best_gain(t):
        return max(
            [-15, *(oracle.denoised(r, oracle.fixes)["denoiser gain"] for r in oracle.at(t))]
        )

    for site, t in enumerate(oracle.ranking.sites.tolist()):
        wanted = oracle.site(t) | oracle.spelling(t)
        wanted["denoiser odds"] = error_odds(
            oracle.ask(t, fixes=oracle.fixes_beside(t, t, oracle.fixes))[0]
        )
        wanted["denoiser odds as typed"] = error_odds(oracle.ask(t)[0])
        wanted["denoiser rival"] = max(best_gain(t - 1), best_gain(t + 1)) - best_gain(t)
        found = {name: float(column[site]) for name, column in oracle.scored.site_features.items()}
        assert found == pytest.approx({k: float(v) for k, v in wanted.items()}, abs=2e-3), (
            oracle.keys[t]
        )


def test_each_feature_of_a_candidate_is_what_its_name_says(oracle):
    denoised = [oracle.denoised(row, oracle.fixes) for row in range(len(oracle.rows))]
    leads = {
        "denoiser lead": "denoiser gain",
        "denoiser score lead": "denoiser score",
        "blended lead": "blended score",
    }
    for row, t in enumerate(oracle.rows.site.tolist()):
        wanted = oracle.candidate(row) | oracle.likeness(row) | denoised[row]
        for name, score in leads.items():
            wanted[name] = lead([each[score] for each in denoised].__getitem__, row, oracle.at(t))
        found = {name: float(f[row]) for name, f in oracle.scored.candidate_features.items()}
        assert found == pytest.approx({k: float(v) for k, v in wanted.items()}, abs=2e-3), (
            oracle.texts[row]
        )


def test_the_features_of_a_document_are_its_size_and_rates_as_powers_of_two():
    def of(text):
        stats = DocumentStats.of(Checker().pipeline.tokenize([text]))
        return {name: column[0] for name, column in stats.features.items()}

    assert of("We recieve `x` and `y` by frobnitz.") == {
        "document size": round(math.log2(1 + 5)),
        "document misspelt": round(math.log2(1.3 / 105)),
        "document novel": round(math.log2(1.3 / 105)),
        "document code": round(math.log2(2.3 / 105)),
    }
