"""Every assumption that an answer may rest on, as the result shows it."""

ASSUMPTIONS = {
    "no_untold_changes": "Nothing changes but what the text tells.",
    "listed_parts": "The parts that the text lists are the whole, and do not overlap.",
    "starts_at_zero": "A stock that the text never mentions starts at zero.",
    "times_more": '"3 times more" means 3 times as many.',
    "equal_groups": "The groups are all the same size.",
    "steady_rate": "The rate stays the same throughout.",
    "plan_carried_out": "What is planned is carried out.",
    "rectangle": "A thing with a length and a width is a rectangle.",
    "box": "A thing with a length, a width and a height is a box.",
    "circle": "A thing with a radius or a diameter is a circle.",
    "cylinder": "A thing with a radius and a height is a cylinder.",
    "same_things": "The question is about the amounts that the text gives, though it words them differently.",
    "difference_in_order": "A difference is the first amount less the second.",
    "positive_numbers": "The numbers are above zero, so that a multiple of one is the larger.",
    "fraction_first": '"1/2x" means half of x.',
    "pattern": "The pattern goes on by the same step.",
    "simple_interest": "Interest is earned on the principal only.",
    "same_road": "Both trips cover the same distance.",
    "same_base": "Tax and tip are each worked out on the price before either.",
    "calendar": "A month has 30 days or 4 weeks, and a year has 365 days or 52 weeks.",
}
