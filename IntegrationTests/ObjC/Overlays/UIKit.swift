// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

// What UIKit has only in Swift. Parameters that have defaults and are never passed are left out.

@_exported import Foundation
@_exported import UIKit

extension IndexPath {
  public var item: Int { fatalError() }
  public var section: Int { fatalError() }

  public init(item: Int, section: Int) { fatalError() }
}

extension UIAction {
  @MainActor @preconcurrency
  public convenience init(title: String = "", image: UIImage? = nil, handler: @escaping UIActionHandler) {
    fatalError()
  }
}

extension UISheetPresentationController.Detent {
  @MainActor @preconcurrency
  public static func custom(
    resolver: @escaping (_ context: any UISheetPresentationControllerDetentResolutionContext) -> CGFloat?
  ) -> UISheetPresentationController.Detent { fatalError() }
}

public struct UISceneSessionActivationRequest {
  public init() {}
  public init(session: UISceneSession) {}
}

extension UIApplication {
  @MainActor @preconcurrency
  public func activateSceneSession(
    for request: UISceneSessionActivationRequest, errorHandler: ((any Error) -> Void)? = nil
  ) {}
}
