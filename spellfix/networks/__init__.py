"""Two small networks that read a sentence as it was typed, errors and all.

The `Detector` looks at every word and says how likely it is to be wrong, in the manner of ELECTRA's
replaced-token task (Clark and others, 2020). The `Denoiser` is some hundred times as costly, so it
looks only at the few words that are still in doubt, and also says what was meant. Both are stacks
of gated convolutions (`encoder.py`), and `spellfix/train/networks.py` trains them together.
"""
