"""What the Numba kernels of all the engines are built from."""
