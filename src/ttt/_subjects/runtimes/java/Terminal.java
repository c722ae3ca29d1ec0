package ttt_host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;

/** The program's keyboard and screen, with ttt at the other end. */
final class Terminal {
    private static final int MOST_OUTPUT = 1 << 20;
    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
    private static BufferedReader requests;
    private static OutputStream replies;

    static void open(String requestPipe, String replyPipe) throws IOException {
        InputStream bytes = new FileInputStream(pathOf(requestPipe));
        requests = new BufferedReader(new InputStreamReader(bytes, UTF_8));
        replies = new FileOutputStream(pathOf(replyPipe));
    }

    /** Java has no public way to open a descriptor by its number. */
    private static String pathOf(String pipe) {
        return pipe.matches("\\d+") ? "/dev/fd/" + pipe : pipe;
    }

    /** The last game may have closed or replaced the streams. */
    static void reset() throws IOException {
        System.setIn(new BufferedInputStream(new Keyboard()));
        System.setOut(new PrintStream(new Display(), true, "UTF-8"));
        System.setErr(new PrintStream(new Display(), true, "UTF-8"));
    }

    static String[] nextRequest() throws IOException {
        String line = requests.readLine();
        if (line == null) Runtime.getRuntime().halt(0);
        return line.split("\t", 3);
    }

    static String printed() {
        return new String(PRINTED.toByteArray(), UTF_8);
    }

    static synchronized void send(Report report) {
        Rolls.addTo(report.with("printed", printed()));
        PRINTED.reset();
        try {
            replies.write(report.asLine().getBytes(UTF_8));
        } catch (IOException lostInterest) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** It is read only through a BufferedInputStream, which takes one line at a time. */
    private static final class Keyboard extends InputStream {
        @Override
        public int read(byte[] buffer, int start, int most) throws IOException {
            while (Host.threads().anyMatch(Keyboard::isAnotherAtWork)) Thread.yield();
            Host.unwindIfOver();
            send(new Report("waiting").with("can_restart", Host.MAY_RESTART));
            String[] request = nextRequest();
            if (request[0].equals("stop")) Host.exit(0);
            Rolls.begin(request[1]);
            byte[] line = (request[2] + System.lineSeparator()).getBytes(UTF_8);
            return new ByteArrayInputStream(line).read(buffer, start, most);
        }

        private static boolean isAnotherAtWork(Thread thread) {
            return thread != Thread.currentThread() && thread.getState() == Thread.State.RUNNABLE;
        }

        @Override
        public int read() {
            throw new UnsupportedOperationException("ttt_host gives whole lines only");
        }
    }

    private static final class Display extends OutputStream {
        @Override
        public void write(int value) {
            if (PRINTED.size() > MOST_OUTPUT) Host.end(new Report("flooded"));
            Host.unwindIfOver();
            PRINTED.write(value);
        }
    }
}
