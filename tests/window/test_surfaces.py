from pygame import Surface

from systems.window.surfaces import Store


def squares(most_pixels, window=(1280, 720)):
    painted = []
    Store.suit(window)

    @Store(most_pixels).kept
    def square(name, side=100):
        painted.append(name)
        return Surface((side, side))

    return square, painted


def test_a_full_store_drops_the_picture_that_has_gone_unused_for_longest():
    square, painted = squares(25_000)
    for name in "abacab":
        square(name)
    assert painted == ["a", "b", "c", "b"]


def test_a_picture_larger_than_its_store_is_kept_until_the_next():
    square, painted = squares(25_000)
    assert square("vast", 200) is square("vast", 200)
    square("small")
    square("vast", 200)
    assert painted == ["vast", "small", "vast"]


def test_a_store_holds_three_times_as_much_for_a_4k_window():
    square, painted = squares(18_000, (3840, 2160))
    for name in "abcdeafb":
        square(name)
    assert painted == [*"abcdef", "b"]
