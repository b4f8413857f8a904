"""Trees in which ties or rounding leave doubt about what the student did."""

import coursekit as ck

L = ck.DistanceMatrix.from_lower
ROADS = L([[46269], [70196, 37974], [65499, 54644, 66646], [40288, 40174, 69611, 84298]])


def test_the_rows_tell_which_pair_was_taken_at_a_tie():
    # 1 joins 4, then 2 joins 3, and only then does 5 join (14). All three are at 4.
    table = L([[5], [6, 4], [4, 7, 6], [7, 7, 7, 4]])
    rows = [[5, 6, 4], [7, 5], [5]]
    assert ck.check_linkage(table, "single", [4, 4, 4, 5], working=rows).correct is True
    rows[1] = [7, 8]
    assert ck.check_linkage(table, "single", [4, 4, 4, 5], working=rows).step == "row 2"


def test_long_numbers_may_be_cut_to_three_digits_in_any_order():
    # By hand: 37974, 40288, (58232.5 + 54892.5) / 2 and (60645 + 74898.5) / 2.
    heights, rows = [37900, 40200, 56500, 67700], [[54800, 58200, 60600], [74800, 56500], [67700]]
    assert ck.check_linkage(ROADS, "weighted", heights, working=rows).correct is True
    rows[0][1] = 52800
    assert "d((23), 1) is not 52800" in str(
        ck.check_linkage(ROADS, "weighted", heights, working=rows)
    )


def test_an_overlooked_cell_is_named_among_long_numbers():
    assert ck.check_linkage(ROADS, "single", [37970, 40290, 40170, 54640]).mistake == (
        "missed_minimum"
    )


def test_a_coarse_height_does_not_hide_a_wrong_one():
    table = L([[1.1], [2.24, 2.21], [5, 6, 7]])
    assert ck.check_linkage(table, "complete", [1.1, 2.2, 7]).correct is None
    assert ck.check_linkage(table, "complete", [1.1, 2.2, 9]).step == "height 3"


def test_the_last_height_may_come_from_the_calculator():
    # 8.125 is rounded to 8.13, and (8.13 + 9.76) / 2 is left as 8.945. Exactly, it is 8.9425.
    table = L([[1.1], [3.2, 3.4], [8.11, 8.14, 9.76]])
    assert ck.check_linkage(table, "weighted", [1.1, 3.3, 8.945]).correct is True
    assert ck.check_linkage(table, "weighted", [1.1, 3.3, 8.947]).correct is False


def test_another_arrangement_of_the_formula_is_asked_for_a_digit_and_not_refused():
    # Exactly, it is √((63.9² + 62.8²) / 2 − 14.8² / 4) ≈ 62.92. Cutting every term leads lower.
    table = L([[14.8], [63.9, 62.8]])
    check = [ck.check_linkage(table, "median", [14.8, x]).correct for x in (62.9, 62.7, 61.5)]
    assert check == [True, None, False]


def test_a_rounded_mean_that_happens_to_be_a_cell_is_asked_for_a_digit():
    # (0.005 + 0.006) / 2 rounds to the larger cell, but the next row shows that means were taken.
    table = L([[0.003], [0.005, 0.006], [0.011, 0.019, 0.025]])
    assert ck.check_linkage(table, "weighted", [0.003, 0.006, 0.02]).correct is None
    assert ck.check_linkage(table, "weighted", [0.003, 0.006, 0.025]).mistake == "max_for_min"


def test_halves_that_are_rounded_both_ways_may_make_a_tie():
    # 2 and 4 are 5.25 and 5.15 from (13). Python writes both as 5.2, so either may join.
    table = L([[4.7], [3.5, 5.8], [4.1, 9.0, 6.2]])
    assert ck.check_linkage(table, "weighted", [3.5, ("123", 5.2), 7.1]).correct is True
    assert ck.check_linkage(table, "weighted", [3.5, ("134", 5.2), 7.1]).correct is True
    assert ck.check_linkage(table, "weighted", [3.5, ("24", 9), 5.2]).correct is False


def test_a_merge_that_only_rounding_allows_is_not_followed_by_exact_work():
    # A cell of 0.0037 is overlooked at merge 2. It ties with 0.004 only in work with one digit.
    table = L([[0.004], [0.004, 0.006], [0.003, 0.004, 0.004], [0.006, 0.004, 0.009, 0.007]])
    heights = "0.003; 0.004; 0.00316; 0.00548"
    verdict = ck.check_linkage(table, "median", heights, assume_euclidean=True)
    assert verdict.correct is not True


def test_a_rounded_cell_that_happens_to_be_a_mean_is_asked_for_a_digit():
    # The smaller of 0.75 and 0.65 is rounded to 0.7, which is their mean too.
    table = L([[0.55], [0.85, 0.5], [0.8, 0.75, 0.65]])
    verdict = ck.check_linkage(table, "single", [0.5, 0.6, 0.7], working=[[0.6, 0.7], [0.7]])
    assert verdict.correct is None


def test_heights_of_one_digit_are_not_put_down_to_a_mistake_that_gives_just_one_exactly():
    rows = [[8], [8, 6], [7, 7, 7], [4, 7, 5, 5], [5, 7, 10, 8, 7]]
    table = ck.DistanceMatrix.from_lower([[x / 1000 for x in row] for row in rows])
    assert ck.check_linkage(table, "average", [0.004, 0.006, 0.006, 0.007, 0.007]).correct is None


def test_tied_merges_in_another_order_may_round_to_another_last_digit():
    rows = [[6], [6, 5], [3, 6, 6], [10, 8, 9, 7], [6, 4, 6, 4, 4], [4, 7, 6, 2, 7, 5]]
    table = L([[x / 1000 for x in row] for row in [*rows, [5, 7, 7, 3, 7, 5, 2]]])
    heights = [0.002, 0.0025, 0.004, 0.004, 0.005, 0.006375]
    check = [ck.check_linkage(table, "average", [*heights, x]) for x in (0.0065, 0.006501, 0.00655)]
    assert [feedback.correct for feedback in check] == [True, True, False]


def test_cut_heights_are_not_faulted_as_another_textbooks():
    # Exactly, they are 0.005, 0.0055 and 0.00633.
    table = L([[0.005], [0.006, 0.005], [0.008, 0.005, 0.006]])
    assert ck.check_linkage(table, "average", "0.005; 0.005; 0.006").correct is None


def test_squares_that_keep_one_digit_are_asked_for_more():
    # At five decimals, the square 0.000033 may come to 0.00004, whose root is 0.00632.
    table = L([[0.006], [0.005, 0.007], [0.007, 0.005, 0.009], [0.004, 0.009, 0.007, 0.009]])
    assert ck.check_linkage(table, "centroid", "0.004; 0.005; 0.00632; 0.00707").correct is None
    assert ck.check_linkage(table, "centroid", [0.004, 0.005, 0.006321, 0.007071]).correct is False
    # Here the cut squares also change the order of the merges.
    rows = [[848], [592, 701], [504, 784, 755], [585, 777, 772, 467], [868, 689, 551, 674, 877]]
    table = L([[x / 100_000 for x in row] for row in rows])
    heights = [0.00467, 0.00547, 0.00551, 0.00707, 0.00948]
    assert ck.check_linkage(table, "ward", heights).correct is None


def test_three_digits_may_be_cut_to_below_a_power_of_ten():
    rows = [[37449], [46963, 61286], [32226, 67403, 59093], [58917, 83535, 64087, 62900]]
    rows += [[63401, 73998, 50472, 76999, 93210], [64718, 73625, 54595, 83594, 80323, 29024]]
    table = L([*rows, [50887, 36173, 70204, 81846, 83105, 65474, 53982]])
    # Exactly, the last is a little above 100,000.
    heights = [29000, 32200, 36100, 58300, 67800, 90400, 99600]
    assert ck.check_linkage(table, "ward", heights).correct is not False


def test_a_slip_does_not_pass_for_the_rounding_of_one_large_cell():
    # The last height is (0.0102 + 0.00815) / 2 = 0.009175. With 0.010 for 0.0102 it is 0.009075.
    table = L([[0.00209], [0.0102, 0.00815]])
    check = [ck.check_linkage(table, "weighted", [0.00209, x]) for x in (0.009175, 0.009075)]
    assert [bool(feedback) for feedback in check] == [True, False]


def test_at_a_tie_rows_that_fit_exactly_go_before_rows_that_fit_roughly():
    rows = [[2], [75, 75], [42, 41, 41], [57, 58, 90, 77], [62, 63, 50, 56, 60]]
    # 3 joins 4 before either joins (12).
    working = [[75, 41, 57, 62], [77, 50, 41], [57, 50], [57]]
    rows, working, (heights,) = (
        [[x / 10_000 for x in row] for row in part]
        for part in (rows, working, [[2, 41, 41, 50, 57]])
    )
    assert ck.check_linkage(L(rows), "single", heights, working=working).correct is True


def test_rows_may_be_rounded_to_the_whole_numbers_of_the_table():
    # With 88.5 as 88, the last height is 86.5 where it should be 86.75.
    table = L([[82], [85, 73], [88, 44, 104]])
    assert ck.check_linkage(table, "average", [44, 85, 86]).correct is None
    assert ck.check_linkage(table, "average", [44, 85, 82]).correct is False


def test_exact_rows_are_right_even_where_they_are_roundings_of_another_tie():
    table = L([[0.6], [0.9, 0.6], [0.5, 0.7, 0.7], [0.2, 0.5, 0.8, 0.6]])
    rows = [[0.55, 0.85, 0.55], [0.6, 0.8], [0.75]]
    assert ck.check_linkage(table, "average", [0.2, 0.55, 0.6, 0.75], working=rows).correct is True


def test_cutting_may_swap_two_merges_that_nearly_tie_but_exact_work_may_not():
    # (12) is 39478.57 from 4 and 39555.34 from 3. With each term cut to three digits, 3 is nearer.
    table = L(
        [
            [2717.84],
            [38707.63, 40430.97],
            [40027.3, 38969.52, 51986.17],
            [53174.17, 54117.22, 51802.72, 43373.27],
            [58981.29, 60668.16, 54394.35, 71047.78, 38309.48],
            [78909.54, 80729.53, 48120.03, 96563.4, 84534.36, 66338.42],
        ]
    )
    cut = ck.check_linkage(
        table, "median", "2710; 38300; 39300; 41500; 47000; 72200", assume_euclidean=True
    )
    assert cut.correct is None and "more digits" in cut.message
    overlooked = ck.check_linkage(
        table, "median", [2717.84, 38309.48, 39555.34, ..., ..., ...], assume_euclidean=True
    )
    assert overlooked.correct is False and overlooked.step == "height 3"
