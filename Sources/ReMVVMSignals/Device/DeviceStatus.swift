/// What the device says of itself, for the stores on one clock. The app feeds it, and a test or the explorer changes it.
///
///     AppClock.current.device.isOnline = false
@MainActor public final class DeviceStatus {
  package let online: ValueSignal<Bool> = ValueSignal(true)

  /// Whether there is a network. It starts as `true`, and can be observed.
  public var isOnline: Bool {
    get { online.value }
    set { if newValue != withoutTracking({ online.value }) { online.value = newValue } }
  }
}
