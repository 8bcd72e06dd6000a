#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  extension TwoWayValue {
    /// A binding for a control. An equal value is not written, and a rejected edit refreshes the control.
    ///
    /// For a text field to drop an edit while it has the focus, keep this value in the model rather than in a `body`.
    public var binding: Binding<Value> { Bindable(self).boundValue }
  }

  extension ValueSignal where Value: Equatable {
    /// A binding for a control. An equal value is not written.
    ///
    ///     TextField("Name", text: viewModel.name.binding)
    public var binding: Binding<Value> { TwoWayValue(self).binding }
  }
#endif
