"""Having a language model rewrite a description, and what people do with the result."""
