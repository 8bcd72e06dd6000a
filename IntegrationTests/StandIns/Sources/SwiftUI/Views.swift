// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

import UIKit

public struct Text {
  public let draw: Draw
  public init(_ content: some StringProtocol) { draw = { $0.page.texts.append(String(content)) } }

  public struct DateStyle: Sendable {
    public static let date = Self()
    public static let time = Self()
  }

  @available(iOS 14, macOS 11, *) public init(_ date: Date, style: DateStyle) { self.init("\(date)") }
}

public struct Image {
  public let draw: Draw
  public init(systemName: String) { draw = Text(systemName).draw }
}

public struct Color {
  public static let clear = Color()
  public static let red = Color()
  public static let secondary = Color()
  public let draw: Draw = { _ in }
}

@available(iOS 14, macOS 11, *) public struct Label<Title, Icon> {
  public let draw: Draw
  public init(_ title: some StringProtocol, systemImage name: String) where Title == Text, Icon == Image {
    draw = Text(title).draw
  }
}

@available(iOS 14, macOS 11, *) public struct ProgressView {
  public let draw: Draw = { _ in }
  public init() {}
}

@available(iOS 15, macOS 12, *) public struct ButtonRole: Equatable, Sendable {
  public static let cancel = ButtonRole(name: "cancel")
  public static let destructive = ButtonRole(name: "destructive")
  private let name: String
}

public struct Button<Label: View> {
  public let draw: Draw

  @preconcurrency public init(action: @escaping @MainActor () -> Void, @ViewBuilder label: () -> Label) {
    let label = label()
    draw = { $0.page.buttons.append(($0.drawPage(label).texts.first ?? "", action)) }
  }

  @preconcurrency public init(_ title: some StringProtocol, action: @escaping @MainActor () -> Void)
  where Label == Text {
    self.init(action: action) { Text(title) }
  }

  @available(iOS 15, macOS 12, *) @preconcurrency
  public init(_ title: some StringProtocol, role: ButtonRole?, action: @escaping @MainActor () -> Void)
  where Label == Text {
    let button = Button(title, action: action)
    draw = { place in
      button.draw(place)
      if let role { place.page.roles.append(role) }
    }
  }

  @available(iOS 14, macOS 11, *) @preconcurrency
  public init(_ title: some StringProtocol, systemImage: String, action: @escaping @MainActor () -> Void)
  where Label == SwiftUI.Label<Text, Image> {
    self.init(action: action) { Label(title, systemImage: systemImage) }
  }
}

public struct ForEach<Data: RandomAccessCollection, ID: Hashable, Content: View> {
  public let draw: Draw

  public init(_ data: Data, id: KeyPath<Data.Element, ID>, @ViewBuilder content: @escaping (Data.Element) -> Content) {
    draw = { place in
      for element in data {
        var child = place.child(element[keyPath: id])
        child.tabs = nil
        if let tabs = place.tabs {
          tabs.value.append((child, AnyView(content(element))))
        } else {
          child.draw(content(element))
        }
      }
    }
  }

  public init(_ data: Data, @ViewBuilder content: @escaping (Data.Element) -> Content)
  where Data.Element: Identifiable, ID == Data.Element.ID {
    self.init(data, id: \.id, content: content)
  }

  public func onDelete(perform action: ((IndexSet) -> Void)?) -> Self { self }
  public func onMove(perform action: ((IndexSet, Int) -> Void)?) -> Self { self }
}

public struct HorizontalAlignment: Sendable {
  public static let center = Self()
  public static let leading = Self()
}

public struct VStack<Content: View> {
  public let draw: Draw
  public init(alignment: HorizontalAlignment = .center, @ViewBuilder content: () -> Content) {
    draw = AnyView(content()).draw
  }
}

public struct ZStack<Content: View> {
  public let draw: Draw
  public init(@ViewBuilder content: () -> Content) { draw = AnyView(content()).draw }
}

public struct Form<Content: View> {
  public let draw: Draw
  public init(@ViewBuilder content: () -> Content) { draw = AnyView(content()).draw }
}

public struct List<SelectionValue: Hashable, Content: View> {
  public let draw: Draw
  public init(@ViewBuilder content: () -> Content) where SelectionValue == Never { draw = AnyView(content()).draw }

  public init(selection: Binding<Set<SelectionValue>>?, @ViewBuilder content: () -> Content) {
    let content = AnyView(content())
    draw = { place in
      place.page.select = { selection?.wrappedValue = Set($0.compactMap { $0 as? SelectionValue }) }
      content.draw(place)
    }
  }
}

public struct Section<Parent, Content: View, Footer> {
  public let draw: Draw

  @available(iOS 15, macOS 12, *)
  public init(_ title: some StringProtocol, @ViewBuilder content: () -> Content) where Parent == Text, Footer == Never {
    let title = Text(title)
    let content = AnyView(content())
    draw = { place in
      title.draw(place)
      content.draw(place)
    }
  }

  public init(@ViewBuilder content: () -> Content, @ViewBuilder header: () -> Parent)
  where Parent: View, Footer == Never {
    draw = AnyView(ViewBuilder.buildBlock(header(), content())).draw
  }
}

public struct HStack<Content: View> {
  public let draw: Draw
  public init(@ViewBuilder content: () -> Content) { draw = AnyView(content()).draw }
}

public struct Spacer {
  public let draw: Draw = { _ in }
  public init() {}
}

@available(iOS 17, macOS 14, *) public struct ContentUnavailableView {
  public let draw: Draw
  public init(_ title: some StringProtocol, systemImage name: String) { draw = Text(title).draw }
}

public enum CoordinateSpace {
  case global
}

public struct GeometryProxy {
  fileprivate let frame: CGRect

  public func frame(in coordinateSpace: CoordinateSpace) -> CGRect { frame }
}

public struct GeometryReader<Content: View> {
  public let draw: Draw

  public init(@ViewBuilder content: @escaping (GeometryProxy) -> Content) {
    draw = { $0.draw(content(GeometryProxy(frame: $0.frame))) }
  }
}

extension GeometryReader: Primitive {}
extension HStack: Primitive {}
extension Spacer: Primitive {}
extension ContentUnavailableView: Primitive {}
extension Section: Primitive {}
extension Text: Primitive {}
extension Image: Primitive {}
extension Color: Primitive {}
extension Label: Primitive {}
extension ProgressView: Primitive {}
extension Button: Primitive {}
extension ForEach: Primitive {}
extension VStack: Primitive {}
extension ZStack: Primitive {}
extension Form: Primitive {}
extension List: Primitive {}
