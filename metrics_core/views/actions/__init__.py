"""What the page can ask for besides its regions, such as a file. One module for each action.

Each has `run(page, study, t, arguments)`, which returns JSON's plain values or raises a Refusal.
"""
