"""This package draws every control that Python puts on a page: in a calculator, a sheet, a fighter or an action's card.

The build draws the forms, and only an action's card is drawn in the browser. So this is a package of its own, which no
calculator downloads.
"""
