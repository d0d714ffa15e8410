"""The walker evolved with DEAP and pybox2d, as a peer. Usage: deap_walker.py CPU_SECONDS SEED

It is plain GP with the classic preset's settings. pybox2d wraps Box2D 2.3, whose distance joint has
no limits and no stiffness in N/m, so the legs here are spring forces, with a rope for the longest
length and a stiff stop for the shortest. Scoring comes on top of the time.
"""

import json
import math
import operator
import random
import sys
import time

from Box2D import b2CircleShape, b2FixtureDef, b2MassData, b2PolygonShape, b2World
from deap import base, creator, gp, tools


class Truth:
    """The type of conditions."""


def language():
    primitives = gp.PrimitiveSetTyped("walker", [float] * 12, float)
    for function in (operator.add, operator.sub, operator.mul):
        primitives.addPrimitive(function, [float, float], float)
    primitives.addPrimitive(lambda a, b: a / b if b else 1.0, [float, float], float, "div")
    for comparison in (operator.lt, operator.gt, operator.eq):
        primitives.addPrimitive(comparison, [float, float], Truth)
    primitives.addPrimitive(lambda c, a, b: a if c else b, [Truth, float, float], float, "choose")
    primitives.addEphemeralConstant("R", new_constant, float)
    primitives.addTerminal(True, Truth)
    primitives.addTerminal(False, Truth)
    return primitives


def new_constant():
    return random.uniform(-2, 2)


def build(start):
    rng = random.Random(start)
    angle, speed, friction, mass, damping = (
        middle + (rng.uniform(-spread, spread) if start else 0)
        for middle, spread in ((0.3, 0.05), (0, 0.1), (1, 0.2), (4, 0.2), (15, 3)))
    world = b2World(gravity=(0, -9.81), doSleep=False)
    world.continuousPhysics = False
    world.CreateStaticBody(position=(0, -5.01), fixtures=b2FixtureDef(
        shape=b2PolygonShape(box=(512, 5)), friction=friction))
    body = world.CreateDynamicBody(position=(0, 0.105 + math.cos(angle)), fixedRotation=True,
                                   linearVelocity=(speed, 0))
    body.massData = b2MassData(mass=mass, center=(0, 0), I=0)
    nodes = [body]
    for side in (1, -1):
        nodes.append(world.CreateDynamicBody(
            position=(side * math.sin(angle), 0.105), fixedRotation=True, fixtures=b2FixtureDef(
                shape=b2CircleShape(radius=0.1), density=0.5 / (math.pi * 0.01), friction=1,
                groupIndex=-1)))
        world.CreateRopeJoint(bodyA=body, bodyB=nodes[-1], maxLength=1.2,
                              localAnchorA=(0, 0), localAnchorB=(0, 0))
    return world, nodes, mass, damping


def read(nodes):
    """Positions and velocities, as complex numbers."""
    return ([complex(p.x, p.y) for p in (node.position for node in nodes)],
            [complex(v.x, v.y) for v in (node.linearVelocity for node in nodes)])


def apply_forces(nodes, places, speeds, outputs, damping):
    spans = [places[0] - places[i] for i in (1, 2)]
    # The real part is the rate of stretching over the length, the imaginary part that of turning.
    rates = [(speeds[0] - speeds[i]) / spans[i - 1] for i in (1, 2)]
    between = spans[0] / spans[1]
    torque = max(-30, min(30, 60 * (1.5 * outputs[0] - math.atan2(between.imag, between.real))
                          - 4 * (rates[0].imag - rates[1].imag)))
    total = 0
    for leg, sign in ((0, 1), (1, -1)):
        length = abs(spans[leg])
        push = (200 * outputs[leg + 1] + 600 * (1 - length) - damping * rates[leg].real * length
                + 10000 * max(0, 0.5 - length))
        force = complex(push, sign * torque / length) * spans[leg] / length
        nodes[leg + 1].ApplyForceToCenter((-force.real, -force.imag), False)
        total += force
    nodes[0].ApplyForceToCenter((total.real, total.imag), False)


def episode(programs, start):
    """Returns the distance, and whether it fell."""
    world, nodes, mass, damping = build(start)
    places, speeds = read(nodes)
    for _ in range(600):
        if places[0].imag < 0.25:
            return places[0].real, True
        centre = (mass * places[0] + 0.5 * (places[1] + places[2])).real / (mass + 1)
        sensors = ([p.real - centre for p in places] + [p.imag for p in places]
                   + [v.real for v in speeds] + [v.imag for v in speeds])
        outputs = [0 if math.isnan(a) else max(-1, min(1, a))
                   for a in (program(*sensors) for program in programs)]
        for _ in range(3):
            apply_forces(nodes, places, speeds, outputs, damping)
            world.Step(1 / 180, 6, 2)
            places, speeds = read(nodes)
    return places[0].real, False


def evolve(seconds, primitives):
    creator.create("Fitness", base.Fitness, weights=(1,))
    creator.create("Walker", list, fitness=creator.Fitness)
    limited = gp.staticLimit(operator.attrgetter("height"), 17)
    cross = limited(gp.cxOnePoint)
    mutate = limited(lambda tree: gp.mutUniform(
        tree, lambda pset, type_: gp.genGrow(pset, 0, 3, type_), primitives))
    population = [creator.Walker(gp.PrimitiveTree(gp.genHalfAndHalf(primitives, 1, 4))
                                 for _ in range(3)) for _ in range(100)]
    best, evaluations = tools.HallOfFame(1), 0
    while time.process_time() < seconds:
        for walker in population:
            walker.fitness.values = episode([gp.compile(t, primitives) for t in walker], 0)[:1]
        evaluations += len(population)
        best.update(population)
        population = [creator.Walker(map(gp.PrimitiveTree, parent))
                      for parent in tools.selTournament(population, 100, 3)]
        for first, second in zip(population[::2], population[1::2]):
            if random.random() < 0.9:
                i = random.randrange(3)
                first[i], second[i] = cross(first[i], second[i])
        for walker in population:
            if random.random() < 0.9:
                i = random.randrange(3)
                walker[i], = mutate(walker[i])
        population[0] = creator.Walker(best[0])
    return best[0], evaluations


def main():
    random.seed(int(sys.argv[2]))
    primitives = language()
    champion, evaluations = evolve(float(sys.argv[1]), primitives)
    seconds = time.process_time()
    programs = [gp.compile(tree, primitives) for tree in champion]
    distances, falls = zip(*(episode(programs, start) for start in range(1, 257)))
    print(json.dumps({"value": sum(distances) / 256, "falls": sum(falls), "starts": 256,
                      "size": sum(map(len, champion)), "evaluations": evaluations,
                      "seconds": seconds}))


main()
