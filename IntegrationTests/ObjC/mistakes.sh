# Read by run.sh. Each entry is a mistake, a file of the adapter, the edit that plants it, and the error to expect.

refuse 'a near miss of an optional method' Hosting/DelegateProxy.swift \
  's/didSelect viewController:/didSelected viewController:/' \
  "nearly matches optional requirement 'tabBarController(_:didSelect:)'"

refuse 'an optional method under another name' Hosting/HostedSplit.swift \
  's/func splitViewControllerDidExpand/func didWiden/' \
  'Objective-C cannot see HostedSplit.splitViewControllerDidExpand(_:)'

refuse 'a call of an optional method without `?`' Hosting/DelegateProxy.swift \
  's/\.navigationController\?\(/.navigationController(/' \
  'must be unwrapped'

refuse 'a delegate that is no NSObject' Bindings/TwoWayValue+Controls.swift \
  's/SearchObserver: NSObject,/SearchObserver:/' \
  "cannot declare conformance to 'NSObjectProtocol'"

refuse 'a generic class that conforms in an extension' Lists/ListBinding.swift \
  's/^#endif/class Generic<Row>: NSObject {}; extension Generic: UITabBarControllerDelegate {}\n&/' \
  "generic class 'Generic<Row>' to '@objc' protocol 'UITabBarControllerDelegate' cannot be in an extension"

refuse 'a missing required initialiser' Hosting/NavigatorViewController.swift \
  '/@available\(\*, unavailable\)|required init/d' \
  "'required' initializer 'init(coder:)' must be provided"

refuse 'an override of an initialiser that is not designated' Hosting/NavigatorViewController.swift \
  's/^ *public init\($/override init() { fatalError() }\n&/' \
  'does not override a designated initializer'

refuse "a popover's delegate of its superclass's type" Presentation/UIViewController+Anchors.swift \
  's/popover\.sourceItem = anchor/&; if let wider = presentationController?.delegate { popover.delegate = wider }/' \
  "does not conform to 'UIPopoverPresentationControllerDelegate' in assignment"

refuse 'a use of UIKit off the main actor' Hosting/StackController.swift \
  's/@MainActor func narrowed/func narrowed/' \
  "main actor-isolated property 'supportedInterfaceOrientations'"

refuse 'a data race' Bindings/NotificationCenter+Lifetime.swift \
  's/nonisolated\(unsafe\) let sender/let sender/' \
  "sending 'sender' risks causing data races"
