"""Runs brains and scripts."""
