#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  extension TwoWayValue {
    /// A binding for a control. An equal value is not written, and a rejected edit refreshes the control.
    public var binding: Binding<Value> { Bindable(self).value }
  }

  extension ValueSignal where Value: Equatable {
    /// A binding for a control. An equal value is not written.
    ///
    ///     TextField("Name", text: viewModel.name.binding)
    public var binding: Binding<Value> { TwoWayValue(self).binding }
  }
#endif
