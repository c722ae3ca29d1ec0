package ttt_host;

/** A JSON object, with the keys that console_messages.py explains. */
final class Report {
    private final StringBuilder json = new StringBuilder("{");

    Report(String state) {
        with("state", state);
    }

    /** The value is a text, a boolean, or a list of numbers. */
    Report with(String key, Object value) {
        json.append(json.length() > 1 ? ",\"" : "\"").append(key).append("\":");
        json.append(value instanceof String ? quoted((String) value) : value);
        return this;
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char sign : text.toCharArray()) {
            if (sign >= ' ' && sign != '"' && sign != '\\') quoted.append(sign);
            else quoted.append(sign < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(sign));
        }
        return quoted.append('"').toString();
    }

    String asLine() {
        return json + "}\n";
    }
}
