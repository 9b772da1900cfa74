from dojin_learn._hosts import assets


def test_newer_css_follows_a_form_that_older_browsers_know():
    sheet = 'a { content: "✓ " / ""; overflow-wrap: anywhere } b { -moz-user-select: all; user-select: none }'
    assert assets._for_older_browsers(sheet) == (
        'a { content: "✓ "; content: "✓ " / ""; word-break: break-word; overflow-wrap: anywhere } '
        "b { -moz-user-select: all; -webkit-user-select: none; user-select: none }"
    )
    assert 'content: "✓ "; content: "✓ " / ""' in assets.styles()
