"""HashLife under a rule that is not B/S. Importing this may mean compiling it, so it waits until it is needed."""

from lifeboard.life.kernels.circuit import CIRCUIT
from lifeboard.life.kernels.jit import kernel
from lifeboard.life.plane import step

result_of = kernel(step.SIGNATURE.format(circuit=CIRCUIT))(step.find_result)
