"""Where passages come from. Each source is one module."""
