"""The page on which users calibrate, digitise and correct."""
