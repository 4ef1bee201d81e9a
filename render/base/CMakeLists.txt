fathom_layer(base PUBLIC fmt::fmt Threads::Threads)
