from functools import cache
from random import Random

from spellfix.channel import LONGEST_GROUP, NEVER, group_code, marked


def every_partition(channel, typed, intended):
    """Brill and Moore's definition, as a recursion."""
    ids, costs = channel.arrays["group_ids"], channel.arrays["costs"]

    @cache
    def best(typed, intended):
        if not intended:
            return float("inf") if typed else 0
        return min(
            int(costs[ids[group_code(intended[:i])], ids[group_code(typed[:j])]])
            + best(typed[j:], intended[i:])
            for i in range(1, min(LONGEST_GROUP, len(intended)) + 1)
            for j in range(min(LONGEST_GROUP, len(typed)) + 1)
        )

    return best(marked(typed), marked(intended))


def test_costs_agree_with_trying_every_partition(resources):
    random, channel = Random(0), resources.search.channel
    words = ["".join(random.choices("aeilnpht' é", k=random.randint(1, 9))) for _ in range(600)]
    typed, intended = words[:300], words[300:]
    expected = [every_partition(channel, *pair) for pair in zip(typed, intended, strict=True)]
    assert channel.steps(typed, intended).tolist() == [min(best, NEVER) for best in expected]
    assert min(expected) < NEVER < max(expected)
