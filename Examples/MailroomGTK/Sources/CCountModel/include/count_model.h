// A GListModel that holds only a number of rows, so that a list of any length costs nothing to make.

// Returns a new, empty GListModel.
void *count_model_new(void);

// Changes the count, and tells the model's views.
void count_model_splice(void *model, unsigned position, unsigned removed, unsigned added);
