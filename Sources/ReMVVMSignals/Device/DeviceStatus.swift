/// What the device says of itself, for the stores on one clock. On Apple's platforms `ReMVVMSync` feeds it. Elsewhere the
/// host does, and a test or the explorer changes it.
///
///     AppClock.current.device.isOnline = false
@MainActor public final class DeviceStatus {
  package let online: ValueSignal<Bool> = ValueSignal(true)
  package let foreground: ValueSignal<Bool> = ValueSignal(true)
  /// Whether anything of the library's follows them, so that the explorer should change them.
  package var isFollowed: Bool = false

  /// Whether there is a network. It starts as `true`, and can be observed.
  public var isOnline: Bool {
    get { online.value }
    set { if newValue != withoutTracking({ online.value }) { online.value = newValue } }
  }

  /// Whether the app is in front. It starts as `true`, and can be observed.
  public var isInForeground: Bool {
    get { foreground.value }
    set { if newValue != withoutTracking({ foreground.value }) { foreground.value = newValue } }
  }

  /// Calls `action` whenever the device reconnects, or the app returns to the front with a network.
  package func onReturn(in lifetime: Lifetime, _ action: @escaping @MainActor (_ hasReconnected: Bool) -> Void) {
    isFollowed = true
    online.skip(1).subscribe(in: lifetime) { if $0 { action(true) } }
    foreground.skip(1).subscribe(in: lifetime) { [online] in if $0, online.value { action(false) } }
  }
}
