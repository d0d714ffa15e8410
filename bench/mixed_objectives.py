"""Objectives over mixed spaces, for mixed.py. As a program it serves the one that it is named."""

import json
import math
import sys

Space = dict[str, dict]
Values = dict


def real(low: float, high: float, log: bool = False) -> dict:
    return {"low": low, "high": high, "log": log}


def integer(low: int, high: int) -> dict:
    return {"low": low, "high": high, "integer": True}


def choice(count: int) -> dict:
    return {"choices": list(range(count))}


def network(v: Values) -> float:
    """Like a network's loss: the best rate depends on the optimiser, and depth needs dropout."""
    rate = math.log10(v["rate"]) - [-1.5, -3.2, -2.6][v["optimiser"]] + 0.1 * v["layers"]
    dropout = v["dropout"] - 0.06 * v["layers"]
    loss = [0.12, 0, 0.05][v["optimiser"]] + 1 / math.sqrt(v["layers"] * v["width"])
    return loss + 0.1 * rate**2 + dropout**2 + 0.01 * (math.log10(v["decay"]) + 4) ** 2


def rosenbrock(v: Values) -> float:
    x = [v["a"], v["b"], v["c"] / 4, v["d"] / 4, [-2, 0.5, 1, -1, 2][v["e"]]]
    return sum(100 * (x[i + 1] - x[i] ** 2) ** 2 + (1 - x[i]) ** 2 for i in range(4))


def rastrigin(v: Values) -> float:
    x = [v["a"] - 1.3, v["b"] + 0.7, v["c"] - 2.1, (v["d"] - 3) / 5, [2, 0, -3, 1][v["e"]]]
    return sum(10 + one**2 - 10 * math.cos(2 * math.pi * one) for one in x)


def vessel(v: Values) -> float:
    """Sandgren's pressure vessel, with a penalty. Its least cost is 6059.714."""
    shell, head, r, length = v["shell"] / 16, v["head"] / 16, v["radius"], v["length"]
    volume = math.pi * r**2 * length + 4 / 3 * math.pi * r**3
    excess = [0.0193 * r - shell, 0.00954 * r - head, 1 - volume / 1296000]
    cost = 0.6224 * shell * r * length + 1.7781 * head * r**2
    cost += 3.1661 * shell**2 * length + 19.84 * shell**2 * r
    return cost + 1e5 * sum(max(one, 0) for one in excess)


def gears(v: Values) -> float:
    """Sandgren's gear train."""
    return (1 / 6.931 - v["a"] * v["b"] / (v["c"] * v["d"])) ** 2


def ackley(v: Values) -> float:
    x = [v[f"x{i}"] - 0.3 * i for i in range(4)] + [v[f"n{i}"] - i for i in range(3)]
    x += [(v[f"c{i}"] + i) % 4 for i in range(3)]
    waves = sum(math.cos(2 * math.pi * one) for one in x) / len(x)
    spread = math.sqrt(sum(one**2 for one in x) / len(x))
    return 20 + math.e - 20 * math.exp(-0.2 * spread) - math.exp(waves)


def branin(v: Values) -> float:
    """The choice moves the three valleys, and lifts them."""
    x, y = v["x"] + [0, 2, -1, 1][v["shift"]], v["y"]
    valley = (y - 5.1 * x**2 / (4 * math.pi**2) + 5 * x / math.pi - 6) ** 2
    lift = [1, 0.3, 0, 2][v["shift"]] + 0.05 * abs(v["n"] - 13)
    return valley + 10 * (1 - 1 / (8 * math.pi)) * math.cos(x) + 10 + lift


def tang(v: Values) -> float:
    """Styblinski and Tang's function."""
    x = [v[f"x{i}"] for i in range(4)] + [v[f"n{i}"] / 3 for i in range(3)]
    x.append([4, -3, 0, 2, -5, 1][v["c"]])
    return sum(one**4 - 16 * one**2 + 5 * one for one in x) / 2


def spring(v: Values) -> float:
    """Arora's tension spring, with whole coils and a penalty."""
    d, mean, coils = v["wire"], v["diameter"], v["coils"]
    stress = (4 * mean**2 - d * mean) / (12566 * (mean * d**3 - d**4)) + 1 / (5108 * d**2) - 1
    excess = [1 - mean**3 * coils / (71785 * d**4), stress, 1 - 140.45 * d / (mean**2 * coils)]
    return (coils + 2) * mean * d**2 + sum(max(one, 0) for one in excess)


def numbered(letter: str, count: int, variable: dict) -> Space:
    return {f"{letter}{i}": variable for i in range(count)}


TUNED_TO = 3  # the first so many
SPACES: dict[str, Space] = {
    "network": {
        "rate": real(1e-5, 1, log=True),
        "decay": real(1e-8, 0.1, log=True),
        "dropout": real(0, 0.8),
        "layers": integer(1, 9),
        "width": integer(8, 256),
        "optimiser": choice(3),
    },
    "rosenbrock": dict.fromkeys("ab", real(-2, 2))
    | dict.fromkeys("cd", integer(-8, 8))
    | {"e": choice(5)},
    "rastrigin": dict.fromkeys("abc", real(-5, 5)) | {"d": integer(-20, 20), "e": choice(4)},
    "vessel": dict.fromkeys(["shell", "head"], integer(1, 99))
    | dict.fromkeys(["radius", "length"], real(10, 200)),
    "gears": dict.fromkeys("abcd", integer(12, 60)),
    "ackley": numbered("x", 4, real(-5, 5))
    | numbered("n", 3, integer(-5, 5))
    | numbered("c", 3, choice(4)),
    "branin": {"x": real(-5, 10), "y": real(0, 15), "n": integer(0, 40), "shift": choice(4)},
    "tang": numbered("x", 4, real(-5, 5)) | numbered("n", 3, integer(-15, 15)) | {"c": choice(6)},
    "spring": {"wire": real(0.05, 0.2), "diameter": real(0.25, 1.3), "coils": integer(2, 15)},
}

if __name__ == "__main__":
    for line in sys.stdin:
        print(globals()[sys.argv[1]](json.loads(line)), flush=True)
