// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

/// With the focus, it keeps what was typed. It shows its binding's value again only if that changes in a later update
/// than the one which follows the edit.
public struct TextField<Label> {
  private final class Focus {
    var typed: String?
    var lastRead = ""
    var isFollowingEdit = false
  }

  public let draw: Draw

  public init(_ title: some StringProtocol, text: Binding<String>) where Label == Text {
    draw = { place in
      let focus = place.keep { Focus() }
      let value = text.wrappedValue
      if value != focus.lastRead, !focus.isFollowingEdit { focus.typed = nil }
      focus.lastRead = value
      focus.isFollowingEdit = false
      place.page.texts.append(focus.typed ?? value)
      place.page.fields[String(title)] = text
      place.page.typeInto[String(title)] = { [unowned renderer = place.renderer] in
        focus.typed = $0
        focus.isFollowingEdit = true
        renderer.isStale = true
        text.wrappedValue = $0
      }
    }
  }
}

public struct SecureField<Label> {
  public let draw: Draw

  public init(_ title: some StringProtocol, text: Binding<String>) where Label == Text {
    draw = { place in
      place.page.fields[String(title)] = text
      place.page.secureFields.insert(String(title))
    }
  }
}

@available(iOS 14, macOS 11, *) public struct TextEditor {
  public let draw: Draw
  public init(text: Binding<String>) { draw = TextField("Editor", text: text).draw }
}

public struct Toggle<Label> {
  public let draw: Draw

  @available(iOS 14, macOS 11, *)
  public init(_ title: some StringProtocol, systemImage: String, isOn: Binding<Bool>)
  where Label == SwiftUI.Label<Text, Image> {
    draw = { $0.page.toggles[String(title)] = isOn }
  }
}

extension TextField: Primitive {}
extension SecureField: Primitive {}
extension TextEditor: Primitive {}
extension Toggle: Primitive {}
