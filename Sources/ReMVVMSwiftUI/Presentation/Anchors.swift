#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  extension View {
    /// Names this view, for a popover or a dialog of its screen to point at.
    ///
    ///     Button("Move") { model.moveSelection() }.presentationAnchor("move")  // For `.popover(from: "move")`.
    ///
    /// Give each name to one view of a screen. If no view has the name, a popover is a sheet and a dialog is centred. If the
    /// view goes away, what points at it stays.
    public func presentationAnchor(_ name: String) -> some View {
      background { AnchorReader(name: name).id(name) }
    }
  }

  /// Where a named view is. It lives for as long as that view does.
  @MainActor private final class AnchorPlace {
    var frame: CGRect = .zero
  }

  /// The named views of one screen.
  @MainActor final class Anchors {
    fileprivate var places: [String: Weak<AnchorPlace>] = [:]

    subscript(name: String) -> AnchorFrame? { places[name]?.object.map(AnchorFrame.init) }
  }

  /// What a popover or a dialog points at, in the window's coordinates.
  @MainActor struct AnchorFrame {
    private weak var place: AnchorPlace?
    private let first: CGRect

    fileprivate init(_ place: AnchorPlace) {
      self.place = place
      first = place.frame
    }

    var value: CGRect { place?.frame ?? first }
  }

  /// Covers an anchor, or else the middle point, with an empty view to present from.
  ///
  /// SwiftUI points at the view that has the modifier, and takes what it presents away with that view. This one stays.
  struct AnchoredView<Content: View>: View {
    let anchor: AnchorFrame?
    @ViewBuilder let content: () -> Content

    var body: some View {
      GeometryReader { proxy in
        let bounds = proxy.frame(in: .global)
        let frame = anchor?.value ?? CGRect(x: bounds.midX, y: bounds.midY, width: 1, height: 1)
        content()
          .frame(width: frame.width, height: frame.height)
          .position(x: frame.midX - bounds.minX, y: frame.midY - bounds.minY)
      }
    }
  }

  private struct AnchorReader: View {
    let name: String
    @State private var place: AnchorPlace = AnchorPlace()
    @Environment(\.anchors) private var anchors

    var body: some View {
      GeometryReader { proxy in
        let _ = note(proxy.frame(in: .global))
        Color.clear
      }
    }

    /// Nothing observes what this changes, so it may be called from `body`.
    private func note(_ frame: CGRect) {
      place.frame = frame
      anchors?.places[name] = Weak(place)
    }
  }

  extension EnvironmentValues {
    private struct AnchorsKey: EnvironmentKey {
      static let defaultValue: Anchors? = nil
    }

    var anchors: Anchors? {
      get { self[AnchorsKey.self] }
      set { self[AnchorsKey.self] = newValue }
    }
  }
#endif
