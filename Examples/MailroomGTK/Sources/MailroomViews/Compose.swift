import GTKHost
import MailroomApp
import ReMVVM

extension Screen {
  static func compose(_ model: ComposeModel, in lifetime: Lifetime) -> Screen {
    func problem(_ read: @escaping @MainActor () -> String?) -> Widget {
      let label = Label("", .text).styled("error", "caption")
      CurrentValue(observing: read).subscribe(in: lifetime) {
        label.text = $0 ?? ""
        label.isVisible = $0 != nil
      }
      return label
    }
    func field(_ name: String, _ text: ReferenceWritableKeyPath<ComposeModel, String>, _ field: Draft.Field) -> [Widget]
    {
      [TextField(name, editing: TwoWayValue(model, text), in: lifetime), problem { model.error(for: field) }]
    }

    let editor = Scroller(TextEditor("Message", editing: TwoWayValue(model, \.draft.body), in: lifetime))
    let fields =
      field("To", \.draft.to, .to) + field("Cc", \.draft.cc, .cc) + field("Subject", \.draft.subject, .subject)
    let rest = [editor.styled("editor", "card").expanding(.vertical), problem { model.serverError }]
    let form = Box(.vertical, spacing: 8, fields + rest).styled("form").atLeast(width: 460)
    let send = Button("Send", in: lifetime, action: model.send).styled("suggested-action")
    send.shortcut("<Control>Return", beforeFocus: true)
    fields[0].on("map", in: lifetime, fields[0].focus)
    CurrentValue(model, \.isSending).subscribe(in: lifetime) {
      form.isEnabled = !$0
      send.isEnabled = !$0
    }
    return Screen(title: .constant("New Message"), content: form, trailing: [send])
  }
}
