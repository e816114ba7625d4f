"""The tables and figures that the Makefile here builds."""
