"""What the Numba kernels of both engines are built from."""
