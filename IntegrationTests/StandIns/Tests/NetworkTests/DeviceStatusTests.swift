import Network
import ReMVVMSync
import Testing

@MainActor struct DeviceStatusTests {
  @Test func theDeviceIsOnlineUnlessItHasNoPath() async {
    let store = Store(with: 0)
    _ = Query(in: store) { (key: Int) in key }

    await NWPathMonitor.change(to: .unsatisfied)
    #expect(!AppClock.current.device.isOnline)
    await NWPathMonitor.change(to: .requiresConnection)
    #expect(AppClock.current.device.isOnline)
  }
}
