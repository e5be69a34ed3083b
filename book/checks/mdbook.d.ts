/** Set by mdBook in every page: the way up to the top of the book, such as `../`. */
declare const path_to_root: string;
