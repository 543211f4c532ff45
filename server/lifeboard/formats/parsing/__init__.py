"""What the formats' readers share, and the kernels that scan large files."""
