"""gplearn with its default settings. Usage: gplearn_regress.py TABLE TRAINING_END HELD_OUT_END SEED

Prints the held-out R2, and the CPU time of the fit alone.
"""

import sys
import time

import numpy
from gplearn.genetic import SymbolicRegressor

table = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
training_end, held_out_end, seed = map(int, sys.argv[2:])
training, held_out = table[:training_end], table[training_end:held_out_end]
start = time.process_time()
model = SymbolicRegressor(random_state=seed).fit(training[:, :-1], training[:, -1])
seconds = time.process_time() - start
print(model.score(held_out[:, :-1], held_out[:, -1]), seconds)
