import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct Session: Equatable {
  var user: String?
  var hasReports = false
}

private struct Change: StoreAction {
  let apply: (inout Session) -> Void
}

/// The root that follows the signed-in user, and what becomes of links as that changes.
@MainActor @Suite(.remvvm) struct UserTests {
  private let store: Store<Session>
  private let built = Log<String>()
  private let routes = Routes()
  private let windows: Windows
  private let main: Navigator

  init() {
    let store = Store(
      with: Session(), reducer: AnyReducer { (state: inout Session, action: Change) in action.apply(&state) })
    self.store = store
    routes.screen(Place.self) { [built] router in built.add("\(router.route) for \(store.state.user ?? "nobody")") }
    windows = Windows(
      store: store, routes: routes, user: { store.state.user }, signedOut: .stack(Place("login")),
      root: { .tabs([Place("home")] + (store.state.hasReports ? [Place("reports")] : [])) })
    main = windows.openWindow()
  }

  private var places: String { main.state.entries.map { "\($0.route)" }.joined(separator: " ") }
  private var chat: Destination { Destination(Place("home"), pushing: [Place("chat")]) }

  private func become(_ user: String?) {
    store.dispatch(action: Change { $0.user = user })
  }

  @Test func eachUserGetsNewScreensInEveryWindow() {
    become("ada")
    main.top.router.push(Place("chat"))
    main.top.router.present(Place("document"), as: .window)
    become("bob")
    #expect(places == "home" && windows.all.value.count == 1 && built.values.last == "home for bob")
    become(nil)
    #expect(places == "login" && built.values.count == 6)
  }

  @Test func tabsThatStayKeepTheirScreensAndARootOfTheAppsOwnIsLeftAlone() {
    become("ada")
    main.top.router.push(Place("chat"))
    store.dispatch(action: Change { $0.hasReports = true })
    #expect(places == "home chat reports")
    main.setRoot(.stack(Place("tour")))
    store.dispatch(action: Change { $0.hasReports = false })
    #expect(places == "tour")
  }

  @Test func aTabWithADraftGoesOnlyWhenThatCloses() {
    store.dispatch(action: Change { $0 = Session(user: "ada", hasReports: true) })
    main.selectTab(Place("reports"))
    main.top.router.push(Place("draft"))
    main.top.router.vetoDismissal(while: { true })
    store.dispatch(action: Change { $0.hasReports = false })
    #expect(places == "home reports draft")
    main.top.router.close()
    #expect(places == "home")
  }

  @Test func aLinkSurvivesALoginButNotALogout() {
    windows.open(chat)
    become("ada")
    #expect(places == "home chat")
    windows.open(Destination(Place("login"), dispatching: Change { $0.user = "ada" }))
    become(nil)
    #expect(places == "login" && store.state.user == nil && main.state.waitingLink == nil)
  }

  @Test func aSignInLinkDoesNotUndoALogoutUnderAGateOfTheAppsOwn() {
    let navigator = Navigator(store: store, routes: routes, showing: .stack(Place("out")))
    store.select(\.user).subscribe(in: navigator.lifetime) { [unowned navigator] in
      navigator.setRoot(.stack(Place($0 == nil ? "out" : "in")))
    }
    navigator.open(Destination(Place("in"), dispatching: Change { $0.hasReports = true }))
    become("ada")
    navigator.open(Destination(Place("out"), dispatching: Change { $0.user = "ada" }))
    become(nil)
    #expect(store.state == Session(user: nil, hasReports: true))
  }

  @Test(arguments: [(14, "home chat"), (15, "home")]) func aWaitingLinkExpires(minutes: Int, places: String)
    async throws
  {
    windows.open(chat)
    await ManualClock.ofTest().advance(by: .seconds(60 * minutes))
    become("ada")
    #expect(self.places == places)
  }

  @Test(arguments: [true, false]) func aLinksScreensAreBuiltOnlyForTheUserThatItsActionBrings(isInAnAction: Bool) {
    become("ada")
    let link = Destination(Place("home"), pushing: [Place("chat")], dispatching: Change { $0.user = "bob" })
    if isInAnAction {
      store.select(\.hasReports).subscribe(in: store.lifetime) { [windows] in if $0 { windows.open(link) } }
      store.dispatch(action: Change { $0.hasReports = true })
    } else {
      windows.open(link)
    }
    #expect(places.hasPrefix("home chat") && built.values.filter { $0.hasPrefix("chat") } == ["chat for bob"])
    store.lifetime.end()
  }

  @Test func aSignInLinkDoesNotWaitForTheNextLogout() {
    windows.open(Destination(Place("login"), dispatching: Change { $0.user = "ada" }))
    #expect(places == "home" && main.state.waitingLink == nil)
  }

  @Test func aLinkToAnAccountIsMisuseWithoutAccounts() {
    let reports = misuse { windows.open(chat.inAccount("ada")) }
    #expect(reports.count == 1 && main.state.waitingLink == nil)
  }
}
