package ttt_host;

import static java.util.stream.Collectors.joining;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.util.*;
import java.util.stream.Stream;

/** Runs one game after another. Each has a class loader of its own, so its statics start afresh. */
public final class Host {
    static final boolean MAY_RESTART = Boolean.getBoolean("ttt.mayRestart");
    static final ThreadGroup GAME = new ThreadGroup("main");
    private static final int MILLISECONDS_TO_UNWIND = 500;
    private static volatile Report ending; // null while the game goes on

    /** Takes the folder of the program's classes, its main class, and the two pipes. */
    public static void main(String[] words) throws Exception {
        Terminal.open(words[2], words[3]);
        URL[] path = {new File(words[0]).toURI().toURL(), new File(".").toURI().toURL()};
        // Java does not look at HOME, by which a workspace names its home folder.
        if (System.getenv("HOME") != null) System.setProperty("user.home", System.getenv("HOME"));
        // For a way of exiting that was not redirected.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> Terminal.send(new Report("ended"))));
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        Locale formats = Locale.getDefault(Locale.Category.FORMAT);
        while (true) {
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Locale.setDefault(Locale.Category.FORMAT, formats);
            Terminal.reset();
            Rolls.reset();
            Rolls.begin(Terminal.nextRequest()[1]);
            try (URLClassLoader loader = new URLClassLoader(path)) {
                play(loader, words[1]);
            }
            Terminal.send(ending.with("can_restart", MAY_RESTART && GAME.activeCount() == 0));
        }
    }

    private static void play(ClassLoader loader, String mainClass) throws InterruptedException {
        ending = null;
        Thread main = new Thread(GAME, () -> run(loader, mainClass), "main");
        main.setContextClassLoader(loader);
        main.start();
        while (ending == null && threads().anyMatch(thread -> !thread.isDaemon())) {
            if (main.isAlive()) main.join(20);
            else Thread.sleep(1);
        }
        end(new Report("ended"));
        main.join(MILLISECONDS_TO_UNWIND);
    }

    static Stream<Thread> threads() {
        Thread[] threads = new Thread[GAME.activeCount() + 8];
        return Arrays.stream(threads, 0, GAME.enumerate(threads));
    }

    private static void run(ClassLoader loader, String mainClass) {
        try {
            callMain(loader.loadClass(mainClass));
        } catch (InvocationTargetException wrapped) {
            if (ending == null) end(crash(wrapped.getCause()));
        } catch (Throwable error) {
            if (ending == null) end(crash(error));
        }
    }

    /** Since Java 25, main need not be static or take arguments. */
    private static void callMain(Class<?> program) throws ReflectiveOperationException {
        Method main;
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException none) {
            main = program.getDeclaredMethod("main");
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        if (main.getParameterCount() == 0) main.invoke(instance);
        else main.invoke(instance, (Object) new String[0]);
    }

    private static Report crash(Throwable error) {
        StringWriter whole = new StringWriter();
        error.printStackTrace(new PrintWriter(whole));
        String trace = Stream.of(whole.toString().split("\\R"))
                .filter(line -> !line.matches("\tat .*(ttt_host\\.|\\.reflect\\.|Thread\\.run).*"))
                .distinct() // or an endless recursion would fill pages
                .collect(joining("\n"));
        String name = error.getClass().getSimpleName();
        boolean mayBeOurs = trace.contains("ttt_host")
                || name.matches("(OutOfMemory|Headless|NoClassDef|ClassNotFound|NoSuchMethod).*");
        String doubt = "It met " + name + ", which it may not on its own machine.";
        return new Report("crashed")
                .with("error", trace + "\nIts process ended with " + name + ".")
                .with("doubt", mayBeOurs ? doubt : "");
    }

    /** The first ending counts. What the program does while it unwinds is not seen. */
    static synchronized void end(Report report) {
        if (ending == null) ending = report;
    }

    /** Each of the program's catch blocks begins with this, so that none can keep it going. */
    public static void unwindIfOver() {
        if (ending != null) throw new Error("The game is over.");
    }

    public static void exit(int status) {
        String printed = Terminal.printed();
        String lastWords = printed.substring(Math.max(0, printed.length() - 1500)).trim();
        Report failure = new Report("crashed")
                .with("error", lastWords + "\nIts process exited with status " + status + ".")
                .with("only_a_status", !printed.contains("\tat "));
        end(status == 0 ? new Report("ended") : failure);
        unwindIfOver();
    }

    /** Another thread, such as a spinner's, would print without end if it never slept. */
    public static void sleep(Object... length) throws InterruptedException {
        unwindIfOver();
        Thread.sleep(Thread.currentThread().getName().equals("main") ? 0 : 2);
    }
}
