import GTKHost
import ReMVVM
import StargazerApp

extension Screen {
  /// A view for each of the app's view models. Each binds in its entry's lifetime, and so ends with it.
  static func table() -> ViewTable<Screen> {
    let views = ViewTable<Screen>()
    views.add(LoginViewModel.self) { login($0, in: $1.lifetime) }
    views.add(CurrentValue<GreetingViewModel>.self) { profile($0, in: $1.lifetime) }
    views.add(RepositoriesViewModel.self) { repositories($0, in: $1.lifetime) }
    views.add(LanguagesViewModel.self) { languages($0, in: $1.lifetime) }
    views.add(CurrentValue<DetailViewModel>.self) { detail($0, in: $1.lifetime) }
    views.add(CurrentValue<FavouritesViewModel>.self) { favourites($0, in: $1.lifetime) }
    return views
  }

  /// What the views add to GTK's theme. Colours are the theme's own, or suit both light and dark.
  static let css = """
    .form { min-width: 280px; }
    .bar { padding: 8px 12px; }
    .bar.top { border-bottom: 1px solid @borders; }
    .bar.bottom { border-top: 1px solid @borders; min-height: 34px; }
    .repository { padding: 8px 8px 8px 14px; }
    .emblem { -gtk-icon-size: 72px; margin-bottom: 8px; }
    .starred { color: #e5a50a; }
    .problem { color: @error_color; }
    .fact { padding: 4px 12px; border-radius: 99px; background: alpha(currentColor, 0.08); }
    .pill { padding: 6px 24px; border-radius: 99px; }
    .choices { padding: 12px; }
    .choices button { margin: 2px; min-width: 96px; }
    """
}

/// A column in the middle of a screen, which scrolls if the window is too small for it.
func page(_ children: [Widget]) -> Widget {
  Scroller(Box(.vertical, spacing: 14, children).styled("page").centred(.horizontal, .vertical))
}
