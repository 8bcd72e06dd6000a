#import "Controls.h"
#import "ViewController.h"

BEGIN_NONNULL

@class UIPresentationController;

MAIN_ACTOR
@protocol UIAdaptivePresentationControllerDelegate <NSObject>
@optional
- (BOOL)presentationControllerShouldDismiss:(UIPresentationController *)presentationController;
- (void)presentationControllerDidAttemptToDismiss:(UIPresentationController *)presentationController
    SWIFT_NAME(presentationControllerDidAttemptToDismiss(_:));
- (void)presentationControllerDidDismiss:(UIPresentationController *)presentationController;
@end

// Each subclass narrows the type of `delegate`, which a class written in Swift cannot do.
MAIN_ACTOR
@interface UIPresentationController : NSObject <UITraitEnvironment>
- (instancetype)init UNAVAILABLE;
@property(nonatomic, weak, nullable) id<UIAdaptivePresentationControllerDelegate> delegate;
@end

// MARK: Sheets

MAIN_ACTOR
@protocol UISheetPresentationControllerDetentResolutionContext <NSObject>
@property(nonatomic, readonly) CGFloat maximumDetentValue;
@end

typedef NSString *UISheetPresentationControllerDetentIdentifier STRING_WRAPPER
    SWIFT_NAME(UISheetPresentationControllerDetent.Identifier);

MAIN_ACTOR SWIFT_NAME(UISheetPresentationController.Detent)
@interface UISheetPresentationControllerDetent : NSObject
- (instancetype)init UNAVAILABLE;
+ (instancetype)mediumDetent SWIFT_NAME(medium());
+ (instancetype)largeDetent SWIFT_NAME(large());
@property(nonatomic, readonly, strong) UISheetPresentationControllerDetentIdentifier identifier;
@end

MAIN_ACTOR
@protocol UISheetPresentationControllerDelegate <UIAdaptivePresentationControllerDelegate>
@end

MAIN_ACTOR
@interface UISheetPresentationController : UIPresentationController
@property(nonatomic, weak, nullable) id<UISheetPresentationControllerDelegate> delegate;
@property(nonatomic, copy) NSArray<UISheetPresentationControllerDetent *> *detents;
@property(nonatomic, copy, nullable) UISheetPresentationControllerDetentIdentifier selectedDetentIdentifier;
@property(nonatomic) BOOL prefersGrabberVisible;
@end

// MARK: Popovers

typedef OPTION_SET(NSUInteger, UIPopoverArrowDirection) {
  UIPopoverArrowDirectionUp = 1 << 0,
};

// It has no isolation.
@protocol UIPopoverPresentationControllerSourceItem <NSObject>
@end

@interface UIView (Popovers) <UIPopoverPresentationControllerSourceItem>
@end

@interface UIBarButtonItem (Popovers) <UIPopoverPresentationControllerSourceItem>
@end

MAIN_ACTOR
@protocol UIPopoverPresentationControllerDelegate <UIAdaptivePresentationControllerDelegate>
@end

MAIN_ACTOR
@interface UIPopoverPresentationController : UIPresentationController
@property(nonatomic, weak, nullable) id<UIPopoverPresentationControllerDelegate> delegate;
@property(nonatomic, strong, nullable) id<UIPopoverPresentationControllerSourceItem> sourceItem;
@property(nonatomic, strong, nullable) UIView *sourceView;
@property(nonatomic) CGRect sourceRect;
@property(nonatomic) UIPopoverArrowDirection permittedArrowDirections;
@property(nonatomic, readonly, strong) UISheetPresentationController *adaptiveSheetPresentationController;
@end

@interface UIViewController (Presentation)
@property(nonatomic, readonly, nullable) UIPresentationController *presentationController;
@property(nonatomic, readonly, nullable) UISheetPresentationController *sheetPresentationController;
@property(nonatomic, readonly, nullable) UIPopoverPresentationController *popoverPresentationController;
@end

END_NONNULL
