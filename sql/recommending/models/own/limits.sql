select current_setting('threads') as threads, current_setting('memory_limit') as memory_limit
