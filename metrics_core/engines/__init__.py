"""Tables of any size: the engine that holds one counts its identical rows (rule 40).

Only `options` may be imported before `options.check_installed` has found the libraries.
"""
