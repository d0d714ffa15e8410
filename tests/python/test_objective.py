import gc
import itertools
import math
import threading

import numpy as np
import pytest

import strider

BOX = [(-5, 5)] * 4
MIXED = {
    "rate": strider.real(1e-5, 1, log=True),
    "layers": strider.integer(1, 9),
    "kind": strider.choice([None, math.sin, "c"]),
}


def bowl(x):
    return np.sum((x - 1.5) ** 2)


def tuning(v):
    return (math.log10(v["rate"]) + 3) ** 2 + abs(v["layers"] - 4) + (v["kind"] is not math.sin)


def test_finds_the_minimum_of_a_box():
    result = strider.minimize(bowl, BOX, evaluations=3e3, seed=1)
    assert result.solution == pytest.approx([1.5] * 4, abs=1e-5)
    assert result.value == bowl(result.solution)


def test_a_mixed_space_gives_the_chosen_objects():
    result = strider.minimize(tuning, MIXED, evaluations=300, seed=1)
    assert result.solution == {"rate": pytest.approx(1e-3, 0.2), "layers": 4, "kind": math.sin}


def test_bits_and_permutations():
    space = {"order": strider.permutation(6), "flags": strider.bits(8)}

    def cost(v):
        return sum(abs(item - place) for place, item in enumerate(v["order"])) - sum(v["flags"])

    result = strider.minimize(cost, space, target=-8, seed=1)
    assert result.solution == {"order": list(range(6)), "flags": [1] * 8}


@pytest.mark.parametrize(
    "engine", ["tpe", "cmaes", "de", "ga", "anneal", "hill", "ils", "tabu", "gradient", "random"]
)
def test_the_budget_is_exact_and_a_noisy_best_is_not_asked_again(engine):
    noise = np.random.default_rng(1)
    seen = []

    def noisy(x):
        seen.append(bowl(x) + noise.normal())
        return seen[-1]

    result = strider.minimize(noisy, BOX, engine=engine, evaluations=257, seed=1)
    assert len(seen) == result.evaluations == 257
    assert result.value == min(seen)


def test_batches_and_ask_and_tell_take_the_same_course():
    options = {"evaluations": 700, "seed": 3}
    single = strider.minimize(bowl, BOX, **options)
    batched = strider.minimize(lambda xs: map(bowl, xs), BOX, vectorized=True, **options)
    search = strider.Optimizer(BOX, **options)
    while len(points := search.ask()):
        search.tell([bowl(x) for x in points])
    assert single.value == batched.value == search.finish().value


def test_ask_and_tell_can_end_at_any_time():
    search = strider.Optimizer(MIXED, seed=1)
    with pytest.raises(strider.InputError, match="call ask first"):
        search.tell([1])
    told = []
    for _ in range(3):
        points = search.ask()
        assert search.ask() == points
        with pytest.raises(strider.InputError, match=f"1 costs, for the {len(points)} "):
            search.tell([1])
        told += map(tuning, points)
        search.tell(told[-len(points) :])
    search.ask()
    assert search.finish().value == min(told)
    assert search.ask() == []


def test_an_abandoned_optimizer_leaves_no_thread():
    def threads():
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("Threads"))

    before = threads()
    for _ in range(20):
        strider.Optimizer(BOX).ask()
    gc.collect()
    assert threads() < before + 5


def test_a_constraint_holds():
    result = strider.minimize(
        lambda x: {"cost": x[0] + x[1], "violation": x @ x - 1},
        [(-2, 2)] * 2,
        evaluations=5000,
        seed=1,
    )
    assert result.solution @ result.solution <= 1
    assert result.value == pytest.approx(-math.sqrt(2), abs=1e-4)


def test_two_objectives_give_a_front():
    result = strider.minimize(
        lambda x: (x[0], 1 - x[0] + x[1]),
        [(0, 1)] * 2,
        objectives=2,
        generations=100,
        reference=[1, 1],
        seed=1,
    )
    assert result.facts["hypervolume"] == pytest.approx(0.495, abs=0.005)
    assert all(member["costs"][0] == member["solution"][0] for member in result.front)


@pytest.mark.parametrize("calls", [5, 150])
@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_passes_with_the_best_so_far(kind, calls):
    count = itertools.count(1)

    def brittle(x):
        if (call := next(count)) > calls:
            raise kind
        return -call

    with pytest.raises(kind) as caught:
        strider.minimize(brittle, BOX, evaluations=1000)
    assert caught.value.best_so_far.value == -calls
    assert caught.traceback[-1].name == "brittle"


def test_it_starts_from_given_points():
    best = {"rate": 1e-3, "layers": np.int64(4), "kind": math.sin}
    assert strider.minimize(tuning, MIXED, start=[best], evaluations=8).value < 1e-20
    assert strider.minimize(bowl, BOX, start=np.full((1, 4), 1.5), evaluations=8).value == 0


def test_the_function_runs_in_the_callers_thread():
    threads = set()
    strider.minimize(
        lambda x: threads.add(threading.get_ident()) or 0, BOX, evaluations=99, islands=3
    )
    assert threads == {threading.get_ident()}


def test_no_defined_cost_is_no_solution():
    result = strider.minimize(lambda x: math.nan, BOX, evaluations=50)
    assert result.value is None and result.solution is None


@pytest.mark.parametrize(
    ("function", "space", "options", "kind", "message"),
    [
        (lambda x: None, BOX, {}, TypeError, "must be a number, and not None"),
        (lambda x: "1", BOX, {}, TypeError, "must be a number"),
        (lambda x: x, BOX, {}, strider.InputError, "4 costs, where objectives=1"),
        (lambda x: {"cost": 1, "violaton": 2}, BOX, {}, strider.InputError, "violaton"),
        (lambda xs: [1], BOX, {"vectorized": True}, strider.InputError, "1 answers"),
        (bowl, [(3, 1)], {}, strider.InputError, r"x\[0\].*above high"),
        (bowl, [0, 1], {}, TypeError, "pairs"),
        (bowl, {"x": (0, 1)}, {}, TypeError, "strider.real"),
        (bowl, {"x": strider.choice([])}, {}, strider.InputError, "at least one choice"),
        (bowl, BOX, {"evalutions": 5}, strider.InputError, "evaluations"),
        (bowl, BOX, {"start": [[9, 0, 0, 0]]}, strider.InputError, "from -5 to 5"),
        (bowl, BOX, {"start": [1, 0, 0, 0]}, strider.InputError, "not a point"),
    ],
)
def test_a_mistake_is_named(function, space, options, kind, message):
    with pytest.raises(kind, match=message):
        strider.minimize(function, space, **options)
