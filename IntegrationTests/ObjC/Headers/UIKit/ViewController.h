#import "Views.h"

BEGIN_NONNULL

typedef OPEN_ENUM(NSInteger, UIModalPresentationStyle) {
  UIModalPresentationFullScreen = 0,
  UIModalPresentationFormSheet = 2,
  UIModalPresentationPopover = 7,
  // Unused, but `.none` competes with `Optional.none`.
  UIModalPresentationNone = -1,
};

typedef OPTION_SET(NSUInteger, UIInterfaceOrientationMask) {
  UIInterfaceOrientationMaskPortrait = 1 << 1,
};

MAIN_ACTOR
@protocol UIViewControllerTransitionCoordinatorContext <NSObject>
@end

MAIN_ACTOR
@protocol UIViewControllerTransitionCoordinator <UIViewControllerTransitionCoordinatorContext>
- (BOOL)animateAlongsideTransition:(nullable void (^)(id<UIViewControllerTransitionCoordinatorContext>))animation
                        completion:(nullable void (^)(id<UIViewControllerTransitionCoordinatorContext>))completion;
@end

MAIN_ACTOR
@interface UIViewController : UIResponder <NSCoding, UITraitEnvironment>
- (instancetype)initWithNibName:(nullable NSString *)nibNameOrNil bundle:(nullable NSBundle *)nibBundleOrNil DESIGNATED;
- (nullable instancetype)initWithCoder:(NSCoder *)coder DESIGNATED;
@property(nonatomic, strong, null_resettable) UIView *view;
@property(nonatomic, readonly, strong, nullable) UIView *viewIfLoaded;
- (void)viewDidLoad;
- (void)viewDidAppear:(BOOL)animated;
- (void)viewDidLayoutSubviews;
@end

@interface UIViewController (Containment)
@property(nonatomic, readonly, weak, nullable) UIViewController *parentViewController;
@property(nonatomic, readonly) NSArray<__kindof UIViewController *> *childViewControllers SWIFT_NAME(children);
- (void)addChildViewController:(UIViewController *)childController SWIFT_NAME(addChild(_:));
- (void)removeFromParentViewController SWIFT_NAME(removeFromParent());
- (void)willMoveToParentViewController:(nullable UIViewController *)parent SWIFT_NAME(willMove(toParent:));
- (void)didMoveToParentViewController:(nullable UIViewController *)parent SWIFT_NAME(didMove(toParent:));
@end

@interface UIViewController (Modals)
@property(nonatomic) UIModalPresentationStyle modalPresentationStyle;
@property(nonatomic, readonly, nullable) UIViewController *presentedViewController
    SWIFT_NAME(presentedViewController);
@property(nonatomic, readonly, nullable) UIViewController *presentingViewController
    SWIFT_NAME(presentingViewController);
@property(nonatomic, readonly, nullable) id<UIViewControllerTransitionCoordinator> transitionCoordinator;
- (void)presentViewController:(UIViewController *)viewControllerToPresent
                     animated:(BOOL)flag
                   completion:(nullable void (^)(void))completion NO_ASYNC;
- (void)dismissViewControllerAnimated:(BOOL)flag completion:(nullable void (^)(void))completion NO_ASYNC;
@end

@interface UIViewController (SystemPreferences)
@property(nonatomic, readonly) UIInterfaceOrientationMask supportedInterfaceOrientations;
@property(nonatomic, readonly, nullable) UIViewController *childViewControllerForStatusBarStyle
    SWIFT_NAME(childForStatusBarStyle);
@property(nonatomic, readonly, nullable) UIViewController *childViewControllerForStatusBarHidden
    SWIFT_NAME(childForStatusBarHidden);
@property(nonatomic, readonly, nullable) UIViewController *childViewControllerForHomeIndicatorAutoHidden
    SWIFT_NAME(childForHomeIndicatorAutoHidden);
@property(nonatomic, readonly, nullable) UIViewController *childViewControllerForScreenEdgesDeferringSystemGestures
    SWIFT_NAME(childForScreenEdgesDeferringSystemGestures);
- (void)setNeedsUpdateOfSupportedInterfaceOrientations;
- (void)setNeedsStatusBarAppearanceUpdate;
- (void)setNeedsUpdateOfHomeIndicatorAutoHidden;
- (void)setNeedsUpdateOfScreenEdgesDeferringSystemGestures;
@end

END_NONNULL
