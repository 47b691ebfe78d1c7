"""What kernels and long jobs are built from."""
