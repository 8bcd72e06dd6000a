import GTKHost

/// What the views add to libadwaita's theme. Colours are the theme's own, or suit both light and dark.
let css = """
  .bar { padding: 6px; }
  .bar.top { border-bottom: 1px solid @borders; }
  .bar.bottom { border-top: 1px solid @borders; min-height: 34px; }
  .bar > label { margin-left: 6px; }
  .emblem { -gtk-icon-size: 96px; opacity: 0.3; }
  .pill-small { border-radius: 99px; }
  .sidebar-list { background: none; padding: 6px; }
  .sidebar-list > row { padding: 0; }
  .place { padding: 0 10px; margin: 1px 0; min-height: 36px; border-radius: 6px; }
  .place button { opacity: 0; }
  row:hover .place button, .place button:focus { opacity: 0.7; }
  .section { margin: 12px 10px 4px; font-size: 0.85em; font-weight: bold; opacity: 0.55; }
  .count { padding: 1px 8px; border-radius: 99px; font-size: 0.85em; font-weight: bold;
    background: alpha(currentColor, 0.1); }
  .sidebar-list > row, .sidebar-list > row:hover, .sidebar-list > row:active,
  .messages > row, .messages > row:hover, .messages > row:selected, .messages > row:active { background: none; }
  row:hover .place, row:hover .summary { background: alpha(currentColor, 0.05); }
  row .place.current { background: alpha(currentColor, 0.1); }
  .messages > row { padding: 0 6px; }
  .summary { padding: 8px 10px 8px 6px; margin: 1px 0; border-radius: 6px; }
  .messages > row:selected .summary { background: alpha(@accent_bg_color, 0.18); }
  .dot { min-width: 8px; min-height: 8px; border-radius: 99px; }
  .unread .dot { background: @accent_bg_color; }
  .unread .sender { font-weight: bold; }
  .initial { min-width: 40px; min-height: 40px; border-radius: 99px; font-weight: bold; font-size: 1.2em;
    color: @accent_fg_color; background: @accent_bg_color; }
  .form { padding: 12px; }
  .editor { min-height: 180px; }
  .editor textview { padding: 9px; border-radius: 6px; }
  """

func emptyPage(icon: String, _ text: String) -> Widget {
  let parts = [Icon(icon).styled("emblem"), Label(text).styled("title-3", "dim-label")]
  return Box(.vertical, spacing: 18, parts).centred(.horizontal, .vertical)
}

func progressPage(_ text: String) -> Widget {
  let spinner = Spinner().named("Loading")
  spinner.isSpinning = true
  return Box(.vertical, spacing: 12, [spinner, Label(text).styled("dim-label")]).centred(.horizontal, .vertical)
}
