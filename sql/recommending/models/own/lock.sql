-- No file, extension or other database can be reached from here on.
set enable_external_access = false;
set lock_configuration = true;
