package ttt_host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;

/** Stands in for java.io.Console, which needs a real terminal. It inherits printf and flush. */
public final class Console extends PrintWriter {
    private final BufferedReader keys = new BufferedReader(new InputStreamReader(System.in, UTF_8));

    private Console() {
        super(new OutputStreamWriter(System.out, UTF_8), true);
    }

    public static Console console() {
        return new Console();
    }

    public Reader reader() {
        return keys;
    }

    public PrintWriter writer() {
        return this;
    }

    public String readLine() {
        return readLine("");
    }

    public String readLine(String prompt, Object... values) {
        printf(prompt, values);
        try {
            return keys.readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }
}
