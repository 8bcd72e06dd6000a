#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension TwoWayValue {
    /// Shows the text in `field`, and writes each edit back, until `lifetime` ends. The field is held weakly.
    ///
    ///     TwoWayValue(viewModel.name).bind(to: nameField, in: lifetime)
    public func bind(to field: UITextField, in lifetime: Lifetime) where Value == String {
      bind(field, on: .editingChanged, in: lifetime, read: { $0.text ?? "" }, show: { $0.text = $1 })
    }

    /// Shows the value in `toggle`, and writes each change back, until `lifetime` ends. The switch is held weakly.
    public func bind(to toggle: UISwitch, in lifetime: Lifetime) where Value == Bool {
      bind(toggle, on: .valueChanged, in: lifetime, read: { $0.isOn }, show: { $0.isOn = $1 })
    }

    /// Shows the value in `slider`, and writes each change back, until `lifetime` ends. The slider is held weakly.
    public func bind(to slider: UISlider, in lifetime: Lifetime) where Value: BinaryFloatingPoint {
      bind(slider, on: .valueChanged, in: lifetime, read: { Value($0.value) }, show: { $0.value = Float($1) })
    }

    private func bind<Control: UIControl>(
      _ control: Control, on events: UIControl.Event, in lifetime: Lifetime,
      read: @escaping @MainActor (Control) -> Value, show: @escaping @MainActor (Control, Value) -> Void
    ) {
      let edits = control.signal(for: events).compactMap { [weak control] in control.map(read) }
      bind(edits: edits, in: lifetime) { [weak control] value in
        if let control { show(control, value) }
      }
    }
  }
#endif
