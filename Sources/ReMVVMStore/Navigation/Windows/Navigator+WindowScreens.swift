extension Navigator {
  /// Presents a screen that belongs to the window, whatever is shown, unless an equal route is presented so already.
  ///
  /// It stays above the other screens, which go on navigating under it, and closes at a new root. It is never saved.
  /// See also ``LockRoute``.
  public func present(
    _ route: any Route, as presentation: Presentation = .sheet, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    windowScreens.present(route, as: presentation, at: CallSite(fileID, line))
  }

  /// Presents a screen that belongs to the window, and waits for its answer.
  ///
  ///     if let token = await navigator.present(SignInAgainRoute()) { return try await retry(with: token) }
  ///
  /// All who ask for an equal route meanwhile share the screen and its answer. Unless it is a lock, it closes when they
  /// have all been cancelled.
  ///
  /// - Returns: The answer that it finished with, or `nil` if it ended in any other way.
  public func present<Next: AnsweringRoute>(
    _ route: Next, as presentation: Presentation = .sheet, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> Next.Answer? {
    await WindowScreens.answer(to: route, as: presentation, in: { windowScreens }, at: CallSite(fileID, line))
  }
}

extension Windows {
  /// Presents a screen that belongs to the front window, as a navigator does. If none is open, it waits for one.
  public func present(
    _ route: any Route, as presentation: Presentation = .sheet, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    screens.present(route, as: presentation, at: CallSite(fileID, line))
  }

  /// Presents a screen that belongs to the front window, and waits for its answer, as a navigator does.
  public func present<Next: AnsweringRoute>(
    _ route: Next, as presentation: Presentation = .sheet, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> Next.Answer? {
    await WindowScreens.answer(to: route, as: presentation, in: { screens }, at: CallSite(fileID, line))
  }
}
