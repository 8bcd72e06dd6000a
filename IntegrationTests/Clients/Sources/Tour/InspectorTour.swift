import Foundation
import ReMVVMInspector

// Plain model types: neither `Sendable` nor isolated by hand.
private struct Desk: Codable {
  var loans: Set<String> = []
  var member: String?
}

private struct Borrow: StoreAction, Codable { let title: String }
private struct SignIn: StoreAction, Codable { let name, password: String }

private enum DeskReducer: InPlaceReducer {
  static func reduce(into state: inout Desk, with action: any StoreAction) {
    if let borrow = action as? Borrow { state.loans.insert(borrow.title) }
    if let signIn = action as? SignIn { state.member = signIn.name }
  }
}

@MainActor func inspectorTour() async {
  let file = URL.temporaryDirectory.appending(path: "tour-\(UUID()).jsonl")
  defer { try? FileManager.default.removeItem(at: file) }
  let actions: ActionNames = ["borrow": Borrow.self, "sign-in": SignIn.self]

  let store = Store(with: Desk(loans: ["Emma"]), reducer: DeskReducer.any)
  var log = ""
  store.logActions { log += $0 }
  do {
    try store.record(to: file, actions: actions, redacting: ["password"]) { preconditionFailure("\($0)") }
    store.dispatch(action: SignIn(name: "Ada", password: "opensesame"))
    store.dispatch(action: Borrow(title: "Ulysses"))
    precondition(log.contains("member: nil → \"Ada\"") && !log.contains("opensesame"))

    // The password is not in the file, so another stands in for it.
    let desk = try Recording(contentsOf: file)
      .replay(with: DeskReducer.any, actions: actions, standIns: [SignIn(name: "Ada", password: "")])
    precondition(desk.loans == ["Emma", "Ulysses"] && desk.member == "Ada")
  } catch {
    preconditionFailure("\(error)")
  }
}
