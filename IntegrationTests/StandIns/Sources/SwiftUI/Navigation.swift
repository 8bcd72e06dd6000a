// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@available(iOS 16, macOS 13, *) public struct NavigationStack<Data, Root: View> {
  public let draw: Draw

  @MainActor @preconcurrency public init(path: Binding<Data>, @ViewBuilder root: () -> Root)
  where Data: MutableCollection & RandomAccessCollection & RangeReplaceableCollection, Data.Element: Hashable {
    let root = root()
    draw = { place in
      var elements = path.wrappedValue
      // In a column, a path that comes in the same update as its stack is discarded.
      if place.isInSplitView, exchange(&place.child("new").keep { Box(true) }.value, with: false), !elements.isEmpty {
        elements = Data()
        place.renderer.afterDrawing.append { path.wrappedValue = Data() }
      }
      var pages = [place.child("root").drawPage(root, isVisible: elements.isEmpty)]
      for (index, element) in elements.enumerated() {
        guard let view = pages[0].destination?(element) else { preconditionFailure("No destination for \(element).") }
        pages.append(place.child(index).drawPage(view, isVisible: index == elements.count - 1))
      }
      place.level.stacks.append(
        Level.Stack(pages: pages) { [elements] count in { path.wrappedValue = Data(elements.dropLast(count)) } })
    }
  }
}

@available(iOS 16, macOS 13, *) public struct NavigationSplitViewVisibility: Equatable, Sendable {
  public static var all: Self { Self() }
}

@available(iOS 17, macOS 14, *) public struct NavigationSplitViewColumn: Hashable, Sendable {
  private let number: Int

  public static var sidebar: Self { Self(number: 0) }
  public static var content: Self { Self(number: 1) }
  public static var detail: Self { Self(number: 2) }
}

/// In a narrow window it is one stack, up to the preferred column. It writes that column whenever the width changes.
@available(iOS 17, macOS 14, *) public struct NavigationSplitView<Sidebar: View, Content: View, Detail: View> {
  public let draw: Draw

  public init(
    columnVisibility: Binding<NavigationSplitViewVisibility>,
    preferredCompactColumn: Binding<NavigationSplitViewColumn>,
    @ViewBuilder sidebar: () -> Sidebar, @ViewBuilder content: () -> Content, @ViewBuilder detail: () -> Detail
  ) {
    self.init(
      [(.sidebar, AnyView(sidebar())), (.content, AnyView(content())), (.detail, AnyView(detail()))],
      preferredCompactColumn)
  }

  public init(
    columnVisibility: Binding<NavigationSplitViewVisibility>,
    preferredCompactColumn: Binding<NavigationSplitViewColumn>,
    @ViewBuilder sidebar: () -> Sidebar, @ViewBuilder detail: () -> Detail
  ) where Content == EmptyView {
    self.init([(.sidebar, AnyView(sidebar())), (.detail, AnyView(detail()))], preferredCompactColumn)
  }

  private init(
    _ views: [(column: NavigationSplitViewColumn, view: AnyView)], _ preferred: Binding<NavigationSplitViewColumn>
  ) {
    draw = { place in
      var place = place
      place.isInSplitView = true
      let level = place.level
      let count = place.level.stacks.count
      let columns = views.map { column, view in
        let page = place.child(column).drawPage(view)
        return level.stacks.count > count ? level.stacks.removeLast() : Level.Stack(pages: [page]) { _ in {} }
      }
      let isNarrow = place.environment.horizontalSizeClass == .compact
      if exchange(&place.child("width").keep { Box(isNarrow) }.value, with: isNarrow) != isNarrow {
        place.renderer.afterDrawing.append { preferred.wrappedValue = .sidebar }
      }
      guard isNarrow, let top = views.firstIndex(where: { $0.column == preferred.wrappedValue }) else {
        return level.stacks.append(Level.Stack(pages: columns.flatMap(\.pages), pop: { _ in {} }, columns: columns))
      }
      level.stacks.append(
        Level.Stack(pages: columns[...top].flatMap(\.pages)) { count in
          var (column, rest) = (top, count)
          while rest >= columns[column].pages.count {
            (column, rest) = (column - 1, rest - columns[column].pages.count)
          }
          return {
            if column != top { preferred.wrappedValue = views[column].column }
            columns[column].pop(rest)()
          }
        })
    }
  }
}

/// Its tabs come from one `ForEach`. A tag must have exactly the type of the selection.
public struct TabView<SelectionValue: Hashable, Content: View> {
  public let draw: Draw

  public init(selection: Binding<SelectionValue>?, @ViewBuilder content: () -> Content) {
    let content = content()
    draw = { place in
      var collecting = place
      collecting.tabs = Box([])
      collecting.draw(content)
      let level = place.level
      for (index, (tabPlace, view)) in (collecting.tabs?.value ?? []).enumerated() {
        let count = level.appearances.count
        let page = tabPlace.drawPage(view)
        guard let tag = page.tag?.base as? Tag<SelectionValue> else { preconditionFailure("A tab has no fitting tag.") }
        if tag.value == selection?.wrappedValue {
          level.selectedTab = index
        } else {
          level.appearances.removeSubrange(count...)
        }
        let title = page.tabItem.map { tabPlace.child("item").drawPage($0).texts.joined() } ?? ""
        level.tabs.append((title, page.badge, { selection?.wrappedValue = tag.value }))
      }
    }
  }
}

extension NavigationStack: Primitive {}
extension NavigationSplitView: Primitive {}
extension TabView: Primitive {}

private struct Tag<Value: Hashable>: Hashable {
  let value: Value
}

public struct ToolbarItemPlacement {
  public static let navigation = Self()
  public static let cancellationAction = Self()
  public static let confirmationAction = Self()
}

@available(iOS 14, macOS 11, *) @MainActor @preconcurrency public protocol ToolbarContent {
  var view: AnyView { get }
}

@available(iOS 14, macOS 11, *) public struct ToolbarItem<ID, Content: View> {
  public let view: AnyView

  public init(placement: ToolbarItemPlacement, @ViewBuilder content: () -> Content) where ID == Void {
    view = AnyView(content())
  }
}

extension ToolbarItem: ToolbarContent {}

@available(iOS 16, macOS 13, *) extension Optional: ToolbarContent where Wrapped: ToolbarContent {
  public var view: AnyView { AnyView(self?.view) }
}

@resultBuilder public struct ToolbarContentBuilder {
  public static func buildBlock<Content: ToolbarContent>(_ content: Content) -> some ToolbarContent { content }
  @available(iOS 16, macOS 13, *)
  public static func buildIf<Content: ToolbarContent>(_ content: Content?) -> Content? { content }
}

extension View {
  @available(iOS 16, macOS 13, *)
  public nonisolated func navigationDestination<D: Hashable, C: View>(
    for data: D.Type, @ViewBuilder destination: @escaping (D) -> C
  ) -> some View {
    noting { $0.page.destination = { ($0 as? D).map { AnyView(destination($0)) } } }
  }

  @available(macOS 13, *) public nonisolated func navigationBarBackButtonHidden(_ hides: Bool = true) -> some View {
    preferring(hides) { \.page.hidesBackButton }
  }

  @available(iOS 15, macOS 12, *) public nonisolated func badge(_ label: Text?) -> some View {
    noting { $0.page.badge = $0.drawPage(label).texts.first }
  }

  @available(iOS 14, macOS 11, *) public nonisolated func navigationTitle(_ title: some StringProtocol) -> some View {
    noting { $0.page.texts.append(String(title)) }
  }

  @available(iOS 14, macOS 11, *)
  public nonisolated func toolbar<Content: View>(@ViewBuilder content: () -> Content) -> some View {
    let content = content()
    return noting { $0.child("toolbar").draw(content) }
  }

  @available(iOS 14, macOS 11, *)
  public nonisolated func toolbar<Content: ToolbarContent>(@ToolbarContentBuilder content: () -> Content) -> some View {
    let content = content()
    return noting { $0.child("toolbar").draw(content.view) }
  }

  public nonisolated func tabItem<V: View>(@ViewBuilder _ label: () -> V) -> some View {
    let label = AnyView(label())
    return noting { $0.page.tabItem = label }
  }

  public nonisolated func tag<V: Hashable>(_ tag: V, includeOptional: Bool = true) -> some View {
    noting { place in
      place.page.tag = Tag(value: tag)
      place.page.rows.append(tag)
    }
  }
}
