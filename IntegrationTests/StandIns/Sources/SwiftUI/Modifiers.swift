// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public struct Font: Sendable {
  public static let headline = Font()
  public static let caption = Font()
}

extension View {
  /// This view, drawn after `note` has seen, or changed, its place.
  nonisolated func noting(_ note: @escaping @MainActor (inout Place) -> Void) -> AnyView {
    AnyView { place in
      var place = place
      note(&place)
      place.child("content").draw(self)
    }
  }

  public nonisolated func modifier<T: ViewModifier>(_ modifier: T) -> some View {
    AnyView { place in
      place.installProperties(of: modifier)
      place.child("body").draw(modifier.body(content: ModifierContent { $0.draw(self) }))
    }
  }

  public nonisolated func id<ID: Hashable>(_ id: ID) -> some View {
    noting { $0 = $0.child(id) }
  }

  public nonisolated func environment<V>(_ keyPath: WritableKeyPath<EnvironmentValues, V>, _ value: V) -> some View {
    noting { $0.environment[keyPath: keyPath] = value }
  }

  public nonisolated func onAppear(perform action: (() -> Void)? = nil) -> some View {
    noting { if $0.isVisible { $0.level.appearances.append(Appearance(id: $0.id, appear: action)) } }
  }

  /// It is also called for a view that is only covered.
  public nonisolated func onDisappear(perform action: (() -> Void)? = nil) -> some View {
    noting { if $0.isVisible { $0.level.appearances.append(Appearance(id: $0.id, disappear: action)) } }
  }

  @available(iOS 17, macOS 14, *)
  public nonisolated func onChange<V: Equatable>(
    of value: V, initial: Bool = false, _ action: @escaping () -> Void
  ) -> some View {
    noting { place in
      let last = place.keep { Box(initial ? nil : value) }
      if last.value != value { place.renderer.afterDrawing.append(action) }
      last.value = value
    }
  }

  @available(iOS 15, macOS 12, *) public nonisolated func background<V: View>(@ViewBuilder content: () -> V)
    -> some View
  {
    let content = content()
    return noting { $0.child("background").draw(content) }
  }

  @available(iOS 15, macOS 12, *) public nonisolated func searchable(text: Binding<String>) -> some View {
    noting { $0.page.fields["Search"] = text }
  }

  // These have no behaviour.

  @available(iOS 14, macOS 11, *) public nonisolated func onOpenURL(perform action: @escaping (URL) -> Void)
    -> some View
  {
    self
  }

  @available(iOS 15, macOS 12, *)
  public nonisolated func refreshable(@_inheritActorContext action: @escaping @Sendable () async -> Void) -> some View {
    self
  }

  @available(iOS 15, macOS 12, *) public nonisolated func onSubmit(_ action: @escaping () -> Void) -> some View { self }
  public nonisolated func disabled(_ disabled: Bool) -> some View { self }
  public nonisolated func font(_ font: Font?) -> some View { self }
  public nonisolated func frame(minWidth: CGFloat? = nil, minHeight: CGFloat? = nil) -> some View { self }
}
