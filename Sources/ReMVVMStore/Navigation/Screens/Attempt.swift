/// One question to a screen that vetoes.
@MainActor final class Attempt {
  private(set) var isAgreed: Bool = false
  /// Ends when the screen releases `proceed`. It is `nil` from the start if the screen has not kept that.
  private(set) weak var proceedLifetime: Lifetime?

  /// Asks the screen. Only its first call of `proceed` counts.
  ///
  /// The screen's model may store `proceed`, so it must not capture the veto, which retains that model.
  init(asking veto: Veto, ifAgreed proceed: @escaping @MainActor () -> Void) {
    let lifetime = Lifetime(clock: veto.lifetime.clock)
    proceedLifetime = lifetime
    veto.onAttempt(
      Command { [self] in
        withExtendedLifetime(lifetime) { if !exchange(&isAgreed, with: true) { proceed() } }
      })
  }
}
