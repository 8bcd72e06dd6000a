// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

/// Runs views for a test. It draws only when told to, and only if Observation says that something it read has changed.
@MainActor package final class Renderer {
  /// The window, then each modal.
  package private(set) var levels: [Level] = []
  package private(set) var drawCount = 0
  /// What was asked that SwiftUI has not done reliably.
  package var faults: [String] = []
  package var environment = EnvironmentValues() {
    didSet { isStale = true }
  }

  /// Decides what becomes of each callback, and whether each presentation is refused.
  package var nextMishap: () -> Mishap?
  /// The callbacks that are late, or are to come again. The test decides when.
  package var lateCallbacks: [() -> Void] = []

  var isStale = true
  /// Whether the first change since the last drawing allowed animations.
  var isAnimated = true
  /// The ends of animations, oldest first.
  var pending: [() -> Void] = []
  var afterDrawing: [() -> Void] = []
  var kept: [Int: AnyObject] = [:]
  var keptBefore: [Int: AnyObject] = [:]
  private var levelCountBefore = 0
  private var visible: [Appearance] = []
  private var root: AnyView
  package let window = UIWindow()

  package init(
    _ view: some View, environment: EnvironmentValues = EnvironmentValues(), scene: UIScene? = nil,
    nextMishap: @escaping () -> Mishap? = { nil }
  ) {
    self.nextMishap = nextMishap
    root = AnyView(view)
    self.environment = environment
    window.windowScene = scene as? UIWindowScene
    window.rootViewController = UIViewController()
    window.makeKeyAndVisible()
    window.advance()
    update()
  }

  func removeViews() {
    root = AnyView(EmptyView())
    isStale = true
    update()
  }

  package var top: Level { levels[levels.count - 1] }
  package var isBusy: Bool { !pending.isEmpty }

  package func update() {
    while isStale {
      isStale = false
      withObservationTracking(draw) { [weak self] in
        MainActor.assumeIsolated {
          self?.isStale = true
          self?.isAnimated = !Transaction.current.get().disablesAnimations
        }
      }
      isAnimated = true
      let covered = levels.lastIndex { $0.isCovering } ?? 0
      let before = visible
      visible = levels[covered...].flatMap(\.appearances)
      for gone in before where !visible.contains(where: { $0.id == gone.id }) { gone.disappear.map(call) }
      for new in visible where !before.contains(where: { $0.id == new.id }) { new.appear.map(call) }
      while !afterDrawing.isEmpty { call(afterDrawing.removeFirst()) }
    }
  }

  /// Makes a call to the app, as unreliably as `nextMishap` says.
  package func call(_ callback: @escaping () -> Void) {
    let mishap = nextMishap()
    if mishap == nil || mishap == .repeated { callback() }
    if mishap == .late || mishap == .repeated { lateCallbacks.append(callback) }
  }

  /// Delivers a link to the handlers that exist now.
  package func open(_ url: URL) {
    for handler in levels.flatMap(\.linkHandlers) { handler(url) }
  }

  /// Draws, ends the oldest animation, and says whether there was anything to do.
  @discardableResult package func advance() -> Bool {
    guard isStale || isBusy else { return window.advance() }
    if !isStale { pending.removeFirst()() }
    update()
    return true
  }

  /// Whether a level that is being drawn had a modal at the last drawing, if only a leaving one.
  func isPresenting(from level: Level) -> Bool { level.drawModal != nil || levelCountBefore > levels.count }

  private func draw() {
    drawCount += 1
    keptBefore = kept
    kept = [:]
    levelCountBefore = levels.count
    levels = [Level()]
    Place(renderer: self, level: top, page: top.page, environment: environment).draw(root)
    while let next = top.drawModal {
      top.drawModal = nil
      levels.append(Level())
      next(top)
    }
    keptBefore = [:]
  }
}

package enum Mishap: CaseIterable {
  case dropped, late, repeated
}

/// What the window, or one modal, shows.
@MainActor package final class Level {
  package struct Stack {
    package let pages: [Page]
    /// Gives the write that follows the user's popping of some pages. The test decides when it comes.
    package let pop: (_ count: Int) -> () -> Void
    /// Those of a split view, whose `pages` are theirs in order. A column with no stack has one page.
    package var columns: [Stack] = []
  }

  package struct Alert {
    package let title: String
    package let content: Page
    package let isDialog: Bool
    /// The middle of the view that presents it.
    package let source: CGPoint
    package let writeFalse: () -> Void
  }

  /// What lies outside every stack.
  package let page = Page()
  package var stacks: [Stack] = []
  package var tabs: [(title: String, badge: String?, select: () -> Void)] = []
  package var selectedTab = 0
  package var alert: Alert?
  package var isDismissDisabled = false
  package var isCovering = false
  package var isHidden = false
  /// What it points at, if it is a popover.
  package var popoverSource: CGPoint?
  package var isFormSheet = false
  package var wasAnimated = true
  package var detents: (all: Set<PresentationDetent>, selected: PresentationDetent)?
  /// Takes this modal away for the user, and gives the write and the `onDismiss` that follow, for the test to order.
  package var swipeAway: (() -> [() -> Void])?

  var isNew = false
  var linkHandlers: [(URL) -> Void] = []
  var appearances: [Appearance] = []
  var drawModal: ((Level) -> Void)?

  /// The page that the user sees.
  package var topPage: Page { stacks.isEmpty ? page : stacks[selectedTab].pages.last ?? page }
}

/// What one screen shows.
@MainActor package final class Page {
  package var texts: [String] = []
  package var buttons: [(title: String, tap: @MainActor () -> Void)] = []
  package var fields: [String: Binding<String>] = [:]
  /// Types into a field that has the focus.
  package var typeInto: [String: (String) -> Void] = [:]
  package var secureFields: Set<String> = []
  package var toggles: [String: Binding<Bool>] = [:]
  package var hidesBackButton = false
  /// The rows of its list, by their tags.
  package var rows: [AnyHashable] = []
  package var select: ((Set<AnyHashable>) -> Void)?
  package var activate: ((Set<AnyHashable>) -> Void)?

  var roles: [ButtonRole] = []
  var badge: String?
  var tag: AnyHashable?
  var tabItem: AnyView?
  var destination: ((Any) -> AnyView?)?
}

struct Appearance {
  let id: Int
  var appear: (() -> Void)?
  var disappear: (() -> Void)?
}

/// Where a view is drawn: its identity, its surroundings, and what it draws into.
@MainActor public struct Place {
  unowned let renderer: Renderer
  var level: Level
  var page: Page
  var environment: EnvironmentValues
  var id = 0
  var frame = CGRect(x: 0, y: 0, width: 600, height: 800)
  var isVisible = true
  var isInSplitView = false
  /// Set inside a tab view, which draws each of its children itself.
  var tabs: Box<[(Place, AnyView)]>?

  var middle: CGPoint { CGPoint(x: frame.midX, y: frame.midY) }

  func child(_ key: some Hashable) -> Place {
    var hasher = Hasher()
    hasher.combine(id)
    hasher.combine(key)
    var child = self
    child.id = hasher.finalize()
    return child
  }

  /// An object that lasts for as long as every drawing reaches this place.
  func keep<Kept: AnyObject>(_ make: () -> Kept) -> Kept {
    let kept = renderer.keptBefore[id] as? Kept ?? make()
    renderer.kept[id] = kept
    return kept
  }

  func draw(_ view: some View) {
    if let primitive = view as? any Primitive { return primitive.draw(self) }
    installProperties(of: view)
    child("body").draw(view.body)
  }

  /// Draws `view` on a page of its own.
  func drawPage(_ view: some View, isVisible: Bool = true) -> Page {
    var place = self
    place.page = Page()
    place.isVisible = self.isVisible && isVisible
    place.draw(view)
    return place.page
  }

  func installProperties(of owner: Any) {
    for (label, property) in Mirror(reflecting: owner).children where label?.first == "_" {
      if let placed = property as? any PlacedProperty {
        placed.install(at: child(label))
      } else if property is any DynamicProperty {
        child(label).installProperties(of: property)
      }
    }
  }
}
